"""The likeliest value of a field by its labels alone, for the general proof to weigh."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from tallyport.core.schema import FieldSpec
from tallyport.documents.currencies import codes_of
from tallyport.documents.day_order import MONTH_FIRST_COUNTRIES
from tallyport.documents.fields.hearing import Hearing
from tallyport.documents.fields.labels import label_of, stated
from tallyport.documents.fields.letterhead import heads_the_document, names_at_the_head
from tallyport.documents.fields.lists import BETWEEN_ITEMS, under_label
from tallyport.documents.fields.locating import is_counted
from tallyport.documents.fields.printed import Found, by_order
from tallyport.documents.fields.rivals import labelled, sums
from tallyport.documents.fields.single import signs_in
from tallyport.documents.fields.vocabulary import WORDS
from tallyport.documents.lines import Span

_ITEM = re.compile(r"[^,;|•·]+")


def propose(name: str, hearing: Hearing, *, country: str | None = None) -> Any:
    spec, names = hearing.schema.fields[name], hearing.names[name]
    if spec.many:
        return [item for span in under_label(name, hearing) for item in _items(span, spec, hearing)]
    if is_counted(spec):
        return _figure(name, spec, hearing, country)
    for found in stated(names, hearing.lines, hearing.layout) or _below_label(name, hearing):
        if (value := as_worded(found.span, spec, hearing)) is not None:
            return value
    signs = signs_in(hearing.lines) if "currency" in names.kinds else []
    if len(codes := codes_of(sign.value for sign in signs)) == 1:
        return codes[0]
    return _issuer(hearing) if "issuer" in names.kinds and spec.type == "text" else None


def as_worded(span: Span, spec: FieldSpec, hearing: Hearing) -> Any:
    """The text, or the one choice that it names."""
    if spec.type == "text":
        return span.text.strip(" :#") or None
    options: Sequence[Any] = spec.choices or (True, False)
    here = Found(None, (span,))
    named = [
        o for o in options if any(map(here.overlaps, hearing.locator.exact(o, spec, {span.line})))
    ]
    return named[0] if len(named) == 1 else None


def as_typed(found: Found, spec: FieldSpec) -> Any:
    is_whole = spec.type == "integer" and found.value == int(found.value)
    return int(found.value) if is_whole else None if spec.type == "integer" else found.value


def _figure(name: str, spec: FieldSpec, hearing: Hearing, country: str | None) -> Any:
    names, layout = hearing.names[name], hearing.layout
    options = labelled(name, spec, hearing)
    if not options and spec.type == "date" and "date" in names.kinds:
        options = sums(spec, hearing)
        hearing.offer(name, options[1:])
    usual_order = "mdy" if country in MONTH_FIRST_COUNTRIES else "dmy"

    def rank(one: Found) -> tuple[bool, ...]:
        return (
            spec.type == "money" and bool(re.search(r"[.,]", one.text)),
            bool(label_of(one, names, layout)),
            not one.unclear,
            by_order(one.text).get(usual_order) == one.value,
        )

    best = max(options, key=rank, default=None)
    return as_typed(best, spec) if best else None


def _below_label(name: str, hearing: Hearing) -> list[Found]:
    labels = (line for line in hearing.lines if hearing.names[name].are(line.folded))
    lines = filter(None, (hearing.layout.below(line, reach=1.5) for line in labels))
    return [Found(line.text, (line.span(),)) for line in lines]


def _issuer(hearing: Hearing) -> str | None:
    head = names_at_the_head(hearing.lines)
    return (
        max(
            head,
            key=lambda one: (
                heads_the_document(one, hearing.lines, hearing.layout),
                WORDS.has("legal_forms", one.span.line.folded),
            ),
        ).text
        if head
        else None
    )


def _items(span: Span, spec: FieldSpec, hearing: Hearing) -> list[Any]:
    if is_counted(spec):
        printed = hearing.locator.printed(spec, [span.line])
        values = [as_typed(one, spec) for one in printed if one.span.start >= span.start]
    else:
        bullet = BETWEEN_ITEMS.match(span.line.folded) or re.match(r"\W*", span.line.folded)
        start = max(span.start, bullet.end() if bullet else 0)
        pieces = _ITEM.finditer(span.line.text, start, span.end)
        values = [as_worded(span.line.span(*piece.span()), spec, hearing) for piece in pieces]
    return [value for value in values if value is not None]
