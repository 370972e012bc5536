"""The proof of a field that holds one value."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from tallyport.core.printable import is_empty
from tallyport.core.schema import FieldSpec
from tallyport.core.text import fold
from tallyport.documents.currencies import CURRENCY, codes_of
from tallyport.documents.fields.hearing import Hearing
from tallyport.documents.fields.labels import (
    ends_there,
    label_of,
    lead_of,
    starts_its_line,
    stated,
)
from tallyport.documents.fields.letterhead import heads_the_document
from tallyport.documents.fields.locating import is_counted
from tallyport.documents.fields.printed import Found
from tallyport.documents.fields.rivals import labelled, rivals_of, sums
from tallyport.documents.fields.surroundings import CREDIT
from tallyport.documents.fields.vocabulary import WORDS
from tallyport.documents.lines import TextLine

_OWN_LABEL = re.compile(rf"[^\d:]{{1,40}}:(?:\s|$)|{WORDS.regex('pages')}\s?\d")


def hear_value(name: str, value: Any, hearing: Hearing) -> Found | None:
    """Returns its place if it was found and only lacks proof, which a check may yet give."""
    spec, draft = hearing.schema.fields[name], hearing.draft
    if is_empty(value):
        _hear_nothing(name, spec, hearing)
        return None
    signs = _currency_signs(name, value, hearing)
    places = signs or hearing.locator.find(value, spec, hearing.scope)
    if not places:
        near = hearing.locator.near(value, spec, hearing.scope)
        hearing.not_found(name, value, [*labelled(name, spec, hearing), *near])
        return None
    is_a_date = is_counted(spec) and "date" in hearing.names[name].kinds
    others = [one for one in sums(spec, hearing) if one.value != value] if is_a_date else None
    reasons = {one: _reason(one, name, hearing, other_dates=others) for one in places}
    if signs:
        reasons = dict.fromkeys(signs, "it is the only currency that the document's signs can mean")
    # The last of equals, since a document's last word on an amount is the final one.
    chosen = max(places[::-1], key=lambda one: (bool(reasons[one]), not one.unclear))
    draft.put(name, value, chosen.evidence)
    rivals = [] if signs else rivals_of(chosen, name, spec, hearing)
    hearing.offer(name, rivals, chosen=chosen)
    if rivals:
        code = "claim_has_rival" if reasons[chosen] else "readers_disagree"
        hearing.doubt(code, name, chosen.text, rivals[0].text, at=rivals[0])
    elif not (reason := reasons[chosen]):
        return chosen
    elif signs or hearing.is_read_surely(name, spec, chosen):
        draft.prove(name, reason)
        if chosen.on_second_look:
            draft.prove(name, "a second look at that spot read what the model did")
    return None


def bind_by_checks(unproven: dict[str, Found], hearing: Hearing) -> None:
    """An equation of the pack's fixes a value once its other side is proven."""
    draft = hearing.draft
    equations = [one for one in hearing.schema.checks if one.must.startswith("=") and not one.warn]
    for check in equations * len(equations):
        open_names = [name for name in check.names if name not in draft.proofs]
        if len(check.names) == 2 and len(open_names) == 1 and not check.fails(draft.values):
            name = open_names[0]
            place, spec = unproven.pop(name, None), hearing.schema.fields[name]
            if place and hearing.is_read_surely(name, spec, place, adds_up=True):
                draft.prove(name, f'the check "{check.field} {check.must}" allows no other value')
    for name, place in unproven.items():
        hearing.doubt("claim_unproven", name, place.text, at=place)


def _hear_nothing(name: str, spec: FieldSpec, hearing: Hearing) -> None:
    if ours := labelled(name, spec, hearing):
        hearing.offer(name, ours)
        hearing.doubt("claim_incomplete", name, ours[0].text, at=ours[0])
    elif spec.type == "date":
        for one in stated(hearing.names[name], hearing.lines, hearing.layout):
            if re.search(r"\d", one.text):
                hearing.doubt("claim_unclear", name, one.text, at=one)


def _reason(
    found: Found, name: str, hearing: Hearing, *, other_dates: list[Found] | None
) -> str | None:
    names = hearing.names[name]
    if _is_something_else(found, name, hearing):
        return None
    if label := label_of(found, names, hearing.layout):
        return f'it stands by the label "{label}", and no other value does'
    if "issuer" in names.kinds and heads_the_document(found, hearing.lines, hearing.layout):
        # With no other reader, a name written across the top of a scan looks the same.
        is_firm = WORDS.has("legal_forms", fold(found.text))
        is_sure = hearing.claims or is_firm or not found.span.line.is_ocr
        return "it is the name that heads the document" if is_sure else None
    if other_dates is not None and _is_the_only_date(found, other_dates, hearing):
        return "it is the only date, and no words give it another meaning"
    return None


def _is_something_else(found: Found, name: str, hearing: Hearing) -> bool:
    """A label that was left blank is followed by the next one. A sign may have its own cell."""
    line = found.span.line
    if not isinstance(found.value, str):
        beside = hearing.layout.right_of(line, reach=60)
        before = hearing.layout.left_of(line, reach=60)
        is_credit = (beside and CREDIT.match(beside.folded)) or (before and before.folded == "-")
        return isinstance(found.value, Decimal) and bool(is_credit)
    if found.span.start:
        return False
    words = re.split(r"\d", line.folded)[0]
    others = (names for other, names in hearing.names.items() if other != name)
    return bool(_OWN_LABEL.match(line.folded)) or any(names.are(words) for names in others)


def _is_the_only_date(found: Found, others: list[Found], hearing: Hearing) -> bool:
    above = hearing.layout.above(found.span.line, reach=1.5)
    return (
        all(one.overlaps(found) for one in others)
        and starts_its_line(found)
        and ends_there(found)
        and not lead_of(found, hearing.layout).words
        and not (above and _announces(above.folded))
    )


def _announces(folded: str) -> bool:
    return folded.endswith(":") or bool(WORDS.pattern("narrowing", "synonyms.date").search(folded))


def _currency_signs(name: str, value: Any, hearing: Hearing) -> list[Found]:
    """The signs beside amounts, if together they can mean the claimed code and no other."""
    if "currency" not in hearing.names[name].kinds:
        return []
    signs = signs_in(hearing.lines)
    is_meant = codes_of(one.value for one in signs) == [value]
    return [Found(value, one.spans) for one in signs] if is_meant else []


def signs_in(lines: Sequence[TextLine]) -> list[Found]:
    return [
        Found(match[0].replace(" ", ""), (line.span(*match.span()),))
        for line in lines
        for match in re.finditer(rf"{CURRENCY}(?=\s?\d)|(?<=\d )(?:{CURRENCY})", line.folded)
    ]
