"""People's values, laid over what was read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tallyport.core.draft import Draft, Values
from tallyport.core.evidence import Evidence
from tallyport.core.list_edits import Carried, Items, carry_edits
from tallyport.core.pack import Pack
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
    source: Values | None = None
    """All that was read then."""


def lay_corrections(
    draft: Draft, corrections: Sequence[Correction], *, pack: Pack | None = None
) -> Draft:
    """A copy of the draft with its record's corrections, given oldest first, laid over it."""
    laid = replace(
        draft, values=dict(draft.values), evidence=dict(draft.evidence), proofs=dict(draft.proofs)
    )
    has_carried = False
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
        elif pack and (carried := _carried(newest, draft.values, pack)):
            _apply_carried(carried, newest, laid)
            has_carried = True
        elif newest.value != newest.replaced:
            laid.doubts = [*laid.doubts, _reissued_differently(newest, read)]
    if pack and has_carried:
        laid.values = pack.carry_over(laid.values, read=draft.values)
    return laid


def _carried(correction: Correction, read: Values, pack: Pack) -> Carried | None:
    """A list is corrected item by item, so a change to one item leaves the others' standing."""
    field, spec = correction.field, pack.schema.fields[correction.field]
    if not spec.is_list or correction.source is None:
        return None

    def items(values: Values) -> Items:
        return Items(pack.underive(values)[field], pack.derive(values)[field])

    edited = replace(items(read | {field: correction.value}), derived=correction.value)
    return carry_edits(spec, was=items(correction.source), edited=edited, now=items(read))


def _apply_carried(carried: Carried, correction: Correction, draft: Draft) -> None:
    """The rest of the list is newly read, so its evidence and doubts stay."""
    field = correction.field
    if carried.kept:
        draft.values[field] = carried.items
        by_person = Evidence(show_value(carried.items), person=correction.person)
        draft.evidence[field] = [*draft.evidence.get(field, []), by_person]
        draft.proofs[field] = [*draft.proofs.get(field, []), f"corrected by {correction.person}"]
    if carried.overruled:
        was, edited, now = (
            [i for i in items if i] for items in zip(*carried.overruled, strict=True)
        )
        of_those = replace(correction, value=edited, replaced=was)
        draft.doubts = [*draft.doubts, _reissued_differently(of_those, now)]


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
