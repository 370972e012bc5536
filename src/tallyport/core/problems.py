"""Failed checks."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from tallyport.core.evidence import Evidence


class Kind(StrEnum):
    """What it takes to clear a problem."""

    DOUBT = "doubt"
    """The reading is unproven. A person's approval, or correction of the field, settles it."""
    CONFLICT = "conflict"
    """The values disagree. They must be corrected, or the problem waived with a reason."""
    MISSING = "missing"
    """A required value is absent. It must be supplied."""
    WARNING = "warning"
    """Worth knowing, but it holds nothing."""


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    field: str | None
    message: str
    kind: Kind = Kind.DOUBT
    place: Evidence | None = None


class RefusedError(Exception):
    """Input that cannot be taken. The message names the cause and the way out."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
