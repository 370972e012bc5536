"""Where a claimed value is in our own reading, if it is there at all."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import islice
from typing import Any

from rapidfuzz.distance import Levenshtein

from tallyport.core.pack import Part
from tallyport.core.schema import FieldSpec
from tallyport.documents.fields.levelling import Levelled
from tallyport.documents.fields.phrases import Phrases
from tallyport.documents.fields.printed import Found, Notation
from tallyport.documents.fields.vocabulary import WORDS
from tallyport.documents.layout import Layout
from tallyport.documents.lines import Span, TextLine
from tallyport.documents.numbers import NUMBER, parse_number
from tallyport.documents.second_look import region_around

NUMERIC = ("integer", "decimal", "money")
MOST_SECOND_LOOKS = 150
"""Lines of one document. Past it, what needs a second look stays in doubt."""
_MOST_NEAR = 3

Lines = Collection[TextLine]


class Locator:
    """`spec` gives the type of one value: of an item, where the field is a list."""

    def __init__(self, parts: Sequence[Part], layout: Layout | None = None) -> None:
        self.layout = Levelled((layout or Layout.of(parts)).lines)
        self.everywhere = frozenset(self.layout.lines)
        self._parts = parts
        self._notation = Notation(self.layout.lines)
        self._phrases = Phrases(self.layout)
        self._printed: dict[tuple[TextLine, str], list[Found]] = {}
        self._by_value: dict[str, dict[Any, list[Found]]] = {}
        self._fresh: dict[TextLine, Layout] = {}

    def find(self, value: Any, spec: FieldSpec, among: Lines) -> list[Found]:
        """Where it was read, or else where it nearly was and a closer look reads it."""
        if exact := self.exact(value, spec, among):
            return exact
        return [
            replace(one, value=value, unclear=again.unclear, on_second_look=True)
            for one in self.near(value, spec, among)
            if (again := self.read_again(value, spec, one))
        ]

    def exact(
        self, value: Any, spec: FieldSpec, among: Lines, *, most: int | None = None
    ) -> list[Found]:
        return list(islice(self._exact(value, spec, among), most))

    def _exact(self, value: Any, spec: FieldSpec, among: Lines) -> Iterator[Found]:
        if not is_counted(spec):
            return _worded(value, spec, self._phrases, among)
        if spec.type not in self._by_value:
            index = self._by_value[spec.type] = defaultdict(list)
            for one in self.printed(spec, self.layout.lines):
                index[one.value].append(one)
        found = self._by_value[spec.type].get(value, [])
        if len(among) < len(found):
            lines = sorted(among, key=lambda line: line.order)
            return (one for one in self.printed(spec, lines) if one.value == value)
        return (one for one in found if one.span.line in among)

    def near(self, value: Any, spec: FieldSpec, among: Lines) -> list[Found]:
        """Places that a slip of reading could have made of it, with what was read there."""
        lines = sorted(among, key=lambda line: line.order)
        if spec.type == "text":
            return self._phrases.near(value, lines)[:_MOST_NEAR]
        if not is_counted(spec):
            return []
        found = [one for one in self.printed(spec, lines) if is_near(one.value, value)]
        if spec.type in NUMERIC:
            found = [*(one for line in lines for one in _misspelt(line, value)), *found]
        return found[:_MOST_NEAR]

    def printed(self, spec: FieldSpec, lines: Lines) -> list[Found]:
        """Every number, or every date."""
        for line in lines:
            if (line, spec.type) not in self._printed:
                self._printed[line, spec.type] = (
                    self._notation.dates(line)
                    if spec.type == "date"
                    else self._notation.numbers(
                        line, is_measure=spec.type == "decimal", is_money=spec.type == "money"
                    )
                )
        return [one for line in lines for one in self._printed[line, spec.type]]

    def read_again(self, value: Any, spec: FieldSpec, at: Found) -> Found | None:
        """The value, if a closer and independent look at that spot reads it."""
        if not all(span.line.is_ocr for span in at.spans):
            return None
        fresh = {
            (line.text, line.box): line for span in at.spans for line in self.look(span.line).lines
        }
        layout = Layout(fresh.values())
        if is_counted(spec):
            found = [one for one in self.printed(spec, layout.lines) if one.value == value]
        else:
            found = list(_worded(value, spec, Phrases(layout), layout.lines))
        return next((one for one in found if same_spot(one.span, at.span)), None)

    def look(self, line: TextLine) -> Layout:
        """The line and its surroundings, read again."""
        if line not in self._fresh and len(self._fresh) < MOST_SECOND_LOOKS:
            page, region = region_around(line, x=1, y=0.6)
            regions = self._parts[page.part].reread(page.number, [region.rounded()])
            self._fresh[line] = Layout(TextLine(one, page) for lines in regions for one in lines)
        return self._fresh.get(line) or Layout([])


def is_counted(spec: FieldSpec) -> bool:
    return spec.type in (*NUMERIC, "date")


def _worded(value: Any, spec: FieldSpec, phrases: Phrases, among: Lines) -> Iterator[Found]:
    if spec.type == "boolean":
        wordings = WORDS.phrases("yes" if value else "no")
    else:
        wordings = [value, *spec.words.get(value, [])]
    runs = (spans for words in dict.fromkeys(wordings) for spans in phrases.exact(words, among))
    return (Found(value, spans) for spans in runs)


def is_near(read: Any, claimed: Any) -> bool:
    one, other = (
        value.isoformat() if isinstance(value, date) else f"{Decimal(value):.2f}"
        for value in (read, claimed)
    )
    lost_its_point = not isinstance(read, date) and read == claimed * 100
    return one != other and (lost_its_point or Levenshtein.distance(one, other) == 1)


def _misspelt(line: TextLine, value: Any) -> list[Found]:
    """With a letter for a digit, or for its currency sign."""
    return [
        Found(value, (line.span(*match.span()),), unclear=True)
        for match in re.finditer(NUMBER, line.folded if line.is_ocr else "")
        if len(match[0]) > 2 and parse_number(match[0])[0] == value
    ]


def same_spot(one: Span, other: Span) -> bool:
    lower = min(one.box.height, other.box.height)
    return one.box.shared_width(other.box) > 0 and one.box.shared_height(other.box) > lower / 2
