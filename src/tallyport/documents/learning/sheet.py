"""A document as rows, with the surroundings of each number and date in it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from math import inf
from typing import Any

from tallyport.core.evidence import Evidence
from tallyport.core.geometry import Box
from tallyport.core.pack import Part
from tallyport.core.schema import FieldSpec
from tallyport.core.text import words_of
from tallyport.documents.fields.labels import NO_WORDS
from tallyport.documents.fields.locating import Locator, same_spot
from tallyport.documents.fields.printed import CLOCK, NUMERIC_DATE, Found, by_order
from tallyport.documents.layout import Layout
from tallyport.documents.learning.design import Spot
from tallyport.documents.lines import Span, TextLine
from tallyport.documents.second_look import look_again

_FIGURE = re.compile(r"(?<![a-z])\d\S*|[^\s:]*\d\S*\d\S*")
_LOST_POINT = re.compile(r"^[^\d-]*(?P<sign>-?)[^\d-]*(?P<whole>\d{1,6}) (?P<cents>\d\d)$")
"""Faint print loses its decimal points first."""
_MOST_PAGES_READ_AGAIN = 2
_SPECK = 0.4
"""Of the running text's size."""


@dataclass(frozen=True, slots=True, eq=False)
class Seen:
    found: Found
    spot: Spot
    row: int

    @property
    def value(self) -> Any:
        return self.found.value


class Sheet:
    def __init__(self, parts: Sequence[Part], layout: Layout | None = None) -> None:
        whole = layout or Layout.of(parts)
        text = Layout(
            line
            for line in whole.lines
            if not (line.is_ocr and len(line.text) < 5 and line.size < _SPECK * whole.body_size)
        )
        self.parts = parts
        self.is_first = layout is None
        self.locator = Locator(parts, text)
        self.layout = self.locator.layout
        self.rows = self.layout.rows
        self.row_of = {line: at for at, row in enumerate(self.rows) for line in row}
        self.wordings = [wording(" ".join(line.folded for line in row)) for row in self.rows]
        self._seen: dict[str, list[Seen]] = {}

    @cached_property
    def closer(self) -> Sheet | None:
        """The same short scan, read again without its margins."""
        pages = self.layout.pages
        if len(pages) > _MOST_PAGES_READ_AGAIN or any(map(self.layout.is_typed, pages)):
            return None
        regions = []
        for page, lines in pages.items():
            text = [line.box for line in lines if len(line.text) > 3] or [lines[0].box]
            regions.append((page, Box.around(text).padded(x=0.03, y=0.02)))
        return Sheet(self.parts, look_again(self.layout, self.parts, regions, to_confirm=set()))

    def seen(self, spec: FieldSpec) -> list[Seen]:
        """Every number or every date, in the order printed."""
        if spec.type not in self._seen:
            self._seen[spec.type] = [
                one
                for at, row in enumerate(self.rows)
                for one in self._in_row(self.printed(spec, row), at)
            ]
        return self._seen[spec.type]

    def printed(self, spec: FieldSpec, lines: Sequence[TextLine]) -> list[Found]:
        """One for each place, a sign counting as a sign. A date in figures has no value yet."""
        by_place: dict[Span, Found] = {}
        for one in self.locator.printed(spec, lines):
            if not one.is_percentage:
                known = by_place.setdefault(one.span, one)
                by_place[one.span] = one if known.unclear and not one.unclear else known
        for line in lines if spec.type == "date" else ():
            for match in NUMERIC_DATE.finditer(line.folded):
                span = line.span(*match.span())
                by_place |= {span: Found(None, (span,))} if by_order(match[0]) else {}
        for line in lines if spec.type in ("money", "decimal") else ():
            if line.is_ocr and (lost := _LOST_POINT.search(line.folded)):
                value = Decimal(f"{lost['sign']}{lost['whole']}.{lost['cents']}")
                whole = Found(value, (line.span(lost.start("whole")),))
                by_place = {span: one for span, one in by_place.items() if not one.overlaps(whole)}
                by_place[whole.span] = whole
        return sorted(by_place.values(), key=lambda one: (one.span.line.box.left, one.span.start))

    def again(self, found: Found, spec: FieldSpec) -> list[Found]:
        """What an independent look reads at that spot."""
        fresh = self.locator.look(found.span.line).lines if found.span.line.is_ocr else []
        return [one for one in self.printed(spec, fresh) if same_spot(one.span, found.span)]

    def spot(self, span: Span, *, reach: float = inf) -> Spot:
        """`reach` is how far along its row, in type sizes, words can be about it."""
        line, at = span.line, self.row_of[span.line]
        row = [
            o for o in self.rows[at] if -o.box.shared_width(line.box) <= reach * min(o.em, line.em)
        ]
        own = row.index(line)
        over = self.layout.above(line, reach=1.5)
        rest = line.folded[span.end :] + " ".join(one.folded for one in row[own + 1 : own + 2])
        return Spot(
            label=_label(row[:own], span),
            after=wording(rest),
            above=wording(over.folded) if over else "",
            is_headed=bool(over and wording(over.folded) and over.size < 1.3 * line.size),
            page=line.page.index,
            below=next(filter(None, self.wordings[at + 1 : at + 2]), ""),
            form=form_of(span.text),
            by_a_time=any(CLOCK.search(one.folded) for one in row),
            box=span.box.rounded(),
            size=round(line.size / self.layout.body_size, 2),
        )

    def span_at(self, place: Evidence | None) -> Span | None:
        """The text that a pack's rules gave as evidence."""
        if not (place and (box := place.box)):
            return None
        lines = [
            line
            for page in self.layout.pages
            if (page.file, page.number) == (place.file, place.page)
            for line in self.layout.within(page, box.padded(x=0, y=box.height))
            if box.share_inside(line.box) > 0.3
        ]
        if not (line := max(lines, key=lambda one: box.share_inside(one.box), default=None)):
            return None
        inside = [
            at
            for at in range(len(line.text))
            if line.text[at] != " " and box.left <= line.span(at, at + 1).box.centre_x <= box.right
        ]
        return line.span(inside[0], inside[-1] + 1) if inside else None

    def _in_row(self, found: Sequence[Found], at: int) -> list[Seen]:
        seen = [Seen(one, self.spot(one.span), at) for one in found]
        groups: dict[tuple[str, str], list[Seen]] = {}
        for one in seen:
            groups.setdefault((one.spot.label, one.spot.form), []).append(one)
        columns = {
            one: (number, len(group))
            for group in groups.values()
            for number, one in enumerate(group, 1)
        }
        return [replace(o, spot=o.spot.model_copy(update={"column": columns[o]})) for o in seen]


def wording(folded: str) -> str:
    """The words that stay the same from one document to the next: no figures, signs or weekdays."""
    return " ".join(words_of(_FIGURE.sub(" ", NO_WORDS.sub(" ", folded))))


def _label(earlier: Sequence[TextLine], span: Span) -> str:
    """The last run of words before it. A letter or two may be a spoilt sign or a stamp."""
    text, edge = span.line.folded[: span.start], span.line
    for line in reversed(earlier):
        is_apart = -line.box.shared_width(edge.box) > 2 * line.em
        text, edge = f"{line.folded} {'0 ' * is_apart}{text}", line
    runs = [words_of(run) for run in _FIGURE.split(NO_WORDS.sub(" ", text))]
    worded = [run for run in runs if any(len(word) > 2 for word in run)]
    words = worded[-1] if worded else next((r for r in runs[::-1] if ":" in text and r), [])
    while worded and len(words[-1]) <= 2:
        words = words[:-1]
    return " ".join(words)


def form_of(text: str) -> str:
    if NUMERIC_DATE.fullmatch(text):
        return re.sub(r"\d\d?", "99", text.replace(" ", ""))
    if re.search(r"[^\W\d]{3}", text):
        return "99 May 9999" if text[0].isdigit() else "May 99 9999"
    decimals = re.search(r"(?:[.,] ?| )(\d\d?)$", text)
    return "9." + "9" * len(decimals[1]) if decimals else "9"
