"""People's values, laid over what was read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tallyport.core.draft import Draft
from tallyport.core.evidence import Evidence
from tallyport.core.printable import show_value
from tallyport.core.problems import Problem

SOURCE_CHANGED = "source_changed"


@dataclass(frozen=True, slots=True)
class Correction:
    field: str
    value: Any
    replaced: Any
    """What the source said when the person made it."""
    person: str
    same_source: bool
    """Whether it was made on the very bytes now being read, not on another issue."""


def lay_corrections(draft: Draft, corrections: Sequence[Correction]) -> Draft:
    """A copy of the draft with its record's corrections, given oldest first, laid over it."""
    laid = replace(
        draft, values=dict(draft.values), evidence=dict(draft.evidence), proofs=dict(draft.proofs)
    )
    for field in dict.fromkeys(correction.field for correction in corrections):
        read = draft.values.get(field)
        history = [correction for correction in corrections if correction.field == field]
        newest = history[-1]
        fitting = [
            correction
            for correction in history
            if correction.replaced == read and (correction is newest or correction.same_source)
        ]
        if fitting or newest.value == read:
            _apply(fitting[-1] if fitting else newest, laid)
        elif newest.same_source:
            _apply(newest, laid)
            laid.doubts = [*laid.doubts, _read_differently(newest, read)]
        elif newest.value != newest.replaced:
            laid.doubts = [*laid.doubts, _reissued_differently(newest, read)]
    return laid


def _apply(correction: Correction, draft: Draft) -> None:
    field = correction.field
    confirmed = draft.values.get(field) == correction.value
    on_the_page = draft.evidence.get(field, []) if confirmed else []
    draft.values[field] = correction.value
    by_person = Evidence(show_value(correction.value), person=correction.person)
    draft.evidence[field] = [*on_the_page, by_person]
    draft.proofs[field] = [f"{'confirmed' if confirmed else 'corrected'} by {correction.person}"]
    draft.doubts = [doubt for doubt in draft.doubts if doubt.field != field]


def _history(correction: Correction) -> str:
    return (
        f"{correction.person} set {correction.field} to {show_value(correction.value)} "
        f"when the source read {show_value(correction.replaced)}."
    )


def _read_differently(correction: Correction, read: Any) -> Problem:
    return Problem(
        SOURCE_CHANGED,
        correction.field,
        f"{_history(correction)} The same file now reads {show_value(read)}. "
        "Approve to keep the correction, or set another value.",
    )


def _reissued_differently(correction: Correction, read: Any) -> Problem:
    return Problem(
        SOURCE_CHANGED,
        correction.field,
        f"{_history(correction)} This file says {show_value(read)}. "
        "Approve to take the file's value, or set another.",
    )
