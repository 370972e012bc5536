"""One record as read from one document."""

from __future__ import annotations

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
