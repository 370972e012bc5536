"""The words that speak of an amount: on its line, in its row, over its column or around it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from tallyport.documents.amounts import Amount
from tallyport.documents.lines import TextLine
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.vocabulary import WORDS, first_kind

GROUP_SIZE = re.compile(
    rf"(?:{WORDS.regex('minimum')}\D{{0,6}}(\d\d?)\+?|(?<![\d-])(\d\d?)\+)"
    rf"\s?{WORDS.regex('group_size')}"
)
_LONGEST_LABEL = 45


@dataclass(frozen=True, slots=True)
class Label:
    """All folded."""

    before: str
    after: str
    outer: tuple[str, ...]
    """From other lines, nearest first."""

    @property
    def own(self) -> str:
        return f"{self.before} # {self.after}"

    @property
    def parts(self) -> tuple[str, ...]:
        return self.own, *self.outer

    @property
    def text(self) -> str:
        return " | ".join(self.parts)


def label_of(flyer: Flyer, amount: Amount) -> Label:
    line, span = amount.span.line, amount.span
    others = [other.span for other in flyer.amounts[line]]
    start = max((other.end for other in others if other.end <= span.start), default=0)
    end = min((other.start for other in others if other.start >= span.end), default=None)
    before, after = line.folded[start : span.start], line.folded[span.end : end]
    in_a_sentence = len(before + after) > _LONGEST_LABEL and not flyer.is_prominent(line)
    outer = [] if in_a_sentence else _neighbours(flyer, amount)
    return Label(before, after, tuple(other.folded for other in outer))


def dated_line(flyer: Flyer, line: TextLine) -> TextLine | None:
    """The line whose date this line's amounts go with: itself, or one earlier in its row."""
    current: TextLine | None = line
    while current:
        if flyer.calendar.mentions(current):
            return current
        if flyer.letters(current) > 14 or GROUP_SIZE.search(current.folded):
            return None
        left = flyer.layout.left_of(current, reach=25)
        # A badge between a date and its price is often in smaller type than both.
        least = 0.3 if left and WORDS.pattern("sold_out").search(left.folded) else 0.6
        current = left if left and least < left.size / line.size < 2.2 else None
    return None


def _neighbours(flyer: Flyer, amount: Amount) -> list[TextLine]:
    line, layout = amount.span.line, flyer.layout
    near: list[TextLine | None] = []
    if flyer.is_prominent(line):
        around = layout.around(line, x=0.7, y=1.1)
        near += sorted(around, key=lambda other: abs(other.box.centre_y - line.box.centre_y))
    else:
        if flyer.letters(line) < 8:
            near += [layout.left_of(line, reach=25), layout.right_of(line, reach=2)]
        near += islice(_headings_over(flyer, amount), 2)
        below = layout.below(line, reach=0.8)
        if below and len(below.text) < 22 and first_kind("basis", below.folded):
            near.append(below)
    return [other for other in near if other and _could_label(flyer, other, line)]


def _could_label(flyer: Flyer, other: TextLine, line: TextLine) -> bool:
    in_a_list = flyer.sections.kind_of(other) in ("inclusions", "exclusions")
    return (
        len(other.text) <= _LONGEST_LABEL
        and (not in_a_list or flyer.sections.of(other) is flyer.sections.of(line))
        and all(amount.plain for amount in flyer.amounts.get(other, []))
    )


def _headings_over(flyer: Flyer, amount: Amount) -> Iterator[TextLine]:
    """The labels at the top of the column of figures that this amount stands in."""
    for other in flyer.layout.column_above(amount.span.line, amount.span.box, reach=5):
        is_figure = other in flyer.amounts or flyer.calendar.mentions(other)
        if not is_figure and flyer.letters(other) > 1:
            yield other
            if flyer.sections.is_heading(other) or other.text.endswith(":"):
                return
