"""Where a value came from."""

from __future__ import annotations

from dataclasses import dataclass

from tallyport.core.geometry import Box


@dataclass(frozen=True, slots=True)
class Evidence:
    """A place on a page or in a sheet, or else the rule or the person that supplied the value."""

    text: str
    file: str | None = None
    page: int | None = None
    box: Box | None = None
    rule: str | None = None
    person: str | None = None
    sheet: str | None = None
    row: int | None = None
    column: int | None = None


@dataclass(frozen=True, slots=True)
class Candidate:
    """Something on the page that was weighed for a field, and the role it was given."""

    field: str
    value: str
    role: str
    chosen: bool
    evidence: Evidence
