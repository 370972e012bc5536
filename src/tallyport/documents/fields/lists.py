"""The proof of a field that holds several plain values."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from tallyport.core.text import words_of
from tallyport.documents.currencies import CURRENCY
from tallyport.documents.fields.hearing import Hearing
from tallyport.documents.fields.printed import Found
from tallyport.documents.lines import Span, TextLine, blank
from tallyport.documents.vocabulary import LANGUAGE

BETWEEN_ITEMS = re.compile(rf"^\W*\d\d?[.)]\s|{LANGUAGE.regex('date_list')}|{CURRENCY}")


def hear_list(name: str, items: Sequence[Any], hearing: Hearing) -> None:
    """Proven when the items are all that stands under the field's label."""
    spec, listed = hearing.schema.fields[name], under_label(name, hearing)
    lines = {span.line for span in listed}
    kept: list[tuple[Any, Found]] = []
    kept_on: dict[TextLine, list[Found]] = defaultdict(list)
    untried: dict[Any, Iterator[Found]] = {}

    def is_free(one: Found) -> bool:
        return not any(one.overlaps(other) for span in one.spans for other in kept_on[span.line])

    for item in items:
        if item not in untried:
            places = hearing.locator.find(item, spec, hearing.scope)
            untried[item] = iter(sorted(places, key=lambda one: one.span.line not in lines))
        if place := next(filter(is_free, untried[item]), None):
            kept.append((item, place))
            for span in place.spans:
                kept_on[span.line].append(place)
        else:
            hearing.not_found(name, item, hearing.locator.near(item, spec, lines))
    found = [place for _, place in kept]
    hearing.draft.put(name, [item for item, _ in kept], (e for one in found for e in one.evidence))
    for span in listed:
        taken = [own for one in kept_on[span.line] for own in one.spans if own.line is span.line]
        if words_of(BETWEEN_ITEMS.sub(" ", blank(span.line.folded, taken, " ")[span.start :])):
            hearing.doubt("claim_incomplete", name, span.text, at=Found(span.text, (span,)))
    for one in found:
        if one.span.line in lines and _is_a_whole_item(one):
            hearing.is_read_surely(name, spec, one)
        else:
            hearing.doubt("claim_unproven", name, one.text, at=one)
    if kept and not hearing.draft.is_doubted(name):
        hearing.draft.prove(name, "its items are all that stands under its label")


def _is_a_whole_item(found: Found) -> bool:
    """So that "no parking" does not become the items "no" and "parking"."""
    first, last = found.span, found.spans[-1]
    before = BETWEEN_ITEMS.sub(",", first.line.folded[: first.start]).rstrip()
    after = BETWEEN_ITEMS.sub(",", last.line.folded[last.end :]).lstrip()
    return not (before[-1:].isalnum() or after[:1].isalnum())


def under_label(name: str, hearing: Hearing) -> list[Span]:
    """What follows each of its labels, down to a gap or the next label."""
    layout, spans = hearing.layout, []
    for line in hearing.lines:
        label, colon, rest = line.folded.partition(":")
        if not hearing.names[name].are(label):
            continue
        last = line
        if words_of(rest):
            spans.append(line.span(len(label + colon)))
        elif (beside := layout.right_of(line, reach=20)) and ":" not in beside.text:
            spans.append((last := beside).span())
        while (below := layout.below(last, reach=1.2)) and below in hearing.scope:
            if ":" in below.text or any(
                names.are(below.folded) for names in hearing.names.values()
            ):
                break
            spans.append((last := below).span())
    return spans
