"""What else on the page could be a field's value."""

from __future__ import annotations

from decimal import Decimal

from tallyport.core.schema import FieldSpec
from tallyport.documents.fields.hearing import Hearing
from tallyport.documents.fields.labels import label_of, lead_of, stated
from tallyport.documents.fields.locating import is_counted
from tallyport.documents.fields.phrases import key_of
from tallyport.documents.fields.printed import Found
from tallyport.documents.fields.vocabulary import WORDS

_ROUNDING = Decimal("0.1")


def labelled(name: str, spec: FieldSpec, hearing: Hearing) -> list[Found]:
    """Every value with the field's label before it, even within a sentence. Surest first."""
    names, layout = hearing.names[name], hearing.layout
    if not is_counted(spec):
        return stated(names, hearing.lines, layout)
    sure, loose = [], []
    for one in sums(spec, hearing):
        words = lead_of(one, layout).words
        if label_of(one, names, layout):
            sure.append(one)
        elif names.are_in(words) and (names.are(words) or not _is_of_another(words, hearing)):
            loose.append(one)
    return sure + loose


def sums(spec: FieldSpec, hearing: Hearing) -> list[Found]:
    """The record's numbers or dates, without percentages."""
    return [one for one in hearing.locator.printed(spec, hearing.lines) if not one.is_percentage]


def rivals_of(chosen: Found, name: str, spec: FieldSpec, hearing: Hearing) -> list[Found]:
    others = [one for one in labelled(name, spec, hearing) if not one.overlaps(chosen)]
    if not is_counted(spec):
        return [one for one in others if key_of(one.text) != key_of(chosen.text)]
    others = [one for one in others if one.value != chosen.value]
    if not hearing.names[name].is_total or spec.type == "date":
        return others
    label = lead_of(chosen, hearing.layout).words
    if WORDS.has("final_totals", label):
        others = [one for one in others if not _leads_up_to(one, chosen, name, hearing)]
    return others + _carried_on(chosen, spec, hearing)


def _is_of_another(words: str, hearing: Hearing) -> bool:
    if any(names.are(words) for names in hearing.names.values()):
        return True
    return WORDS.has("narrowing", words) and not WORDS.has("widening", words)


def _leads_up_to(other: Found, final: Found, name: str, hearing: Hearing) -> bool:
    """Whether it is a part of the final total, or that total before rounding."""
    words = lead_of(other, hearing.layout).words
    if WORDS.has("final_totals", words) or other.span.line.order > final.span.line.order:
        return False
    is_part = other.value < final.value and not hearing.names[name].are(words)
    return bool(is_part or abs(other.value - final.value) < _ROUNDING)


def _carried_on(total: Found, spec: FieldSpec, hearing: Hearing) -> list[Found]:
    """A total that the next amount changes into the one after is not the last word."""
    edge = total.span.box.bottom
    after = [
        one
        for one in sums(spec, hearing)
        if one.span.line.page == total.span.line.page and one.span.box.centre_y > edge
        if one.value > 0
    ]
    if len(after) < 2:
        return []
    change, result = after[:2]
    # Cash of twice the total leaves the total as change.
    fits = abs(result.value - total.value) == change.value and change.value < total.value
    return [result] if fits else []
