"""One record as read from one document."""

from __future__ import annotations

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from tallyport.core.evidence import Candidate, Evidence
from tallyport.core.problems import Problem

Values = dict[str, Any]
"""Field name to typed value: text, int, bool, Decimal, date, None, or lists and rows of those."""


@dataclass(slots=True)
class Draft:
    values: Values = field(default_factory=dict)
    evidence: dict[str, list[Evidence]] = field(default_factory=dict)
    proofs: dict[str, list[str]] = field(default_factory=dict)
    """Per field, the reasons to believe its value, in words a person can check."""
    doubts: list[Problem] = field(default_factory=list)
    """What only the page shows. Problems in the values themselves come from the pack's check."""
    candidates: list[Candidate] = field(default_factory=list)
    traits: set[str] = field(default_factory=set)
    """The pack's notes on the document's form, remembered per partner."""

    def copy(self) -> Draft:
        """One that can be changed in any way. It shares only what is frozen."""
        return Draft(
            deepcopy(self.values),
            {name: list(places) for name, places in self.evidence.items()},
            {name: list(reasons) for name, reasons in self.proofs.items()},
            list(self.doubts),
            list(self.candidates),
            set(self.traits),
        )

    def put(self, name: str, value: Any, evidence: Iterable[Evidence]) -> None:
        """Store a value with where it came from. An empty value is left out."""
        if value not in (None, "", []):
            self.values[name] = value
            self.evidence[name] = list(dict.fromkeys(evidence))

    def prove(self, name: str, reason: str) -> None:
        self.proofs.setdefault(name, []).append(reason)

    def place_of(self, name: str) -> Evidence | None:
        """The first place that a field's value came from."""
        return next(iter(self.evidence.get(name, [])), None)

    def is_doubted(self, name: str) -> bool:
        return any(doubt.field == name for doubt in self.doubts)

    def raised(self, code: str) -> Problem | None:
        """Its first doubt with that code."""
        return next((doubt for doubt in self.doubts if doubt.code == code), None)

    def doubt(self, code: str, name: str | None, message: str, at: Evidence | None = None) -> None:
        """Note a reason to hold the record. One of each code per field is enough to act on."""
        if not any((known.code, known.field) == (code, name) for known in self.doubts):
            where = f"Page {at.page}: " if at and at.page else ""
            sentence = where + message if where else message[:1].upper() + message[1:]
            self.doubts.append(Problem(code, name, sentence, place=at))
