"""A document with its amounts, durations, dates and sections found, ready to be given roles."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, wraps
from itertools import chain
from typing import Any, TypeVar

from tallyport.core.pack import Sender
from tallyport.documents import limits
from tallyport.documents.amounts import Amount, find_amounts
from tallyport.documents.calendar import Calendar
from tallyport.documents.currencies import CURRENCY
from tallyport.documents.date_tokens import ANY_MONTH
from tallyport.documents.dates import Mention
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine, blank
from tallyport.documents.repair import join_broken_lines, join_fragments, split_at_gutters
from tallyport.documents.sections import Sections
from tallyport.documents.vocabulary import LANGUAGE
from tallyport.packs.tours.dates.counts import without_counts
from tallyport.packs.tours.dates.spacing import with_months_apart
from tallyport.packs.tours.headings import DAY, day_numbers, find_heading
from tallyport.packs.tours.lengths import Length, find_lengths
from tallyport.packs.tours.vocabulary import WORDS

T = TypeVar("T")

_UNIT = WORDS.regex("days", "nights")
_MILLIONS = rf"(?:[.,] ?\d\d?\s?)?{LANGUAGE.regex('multipliers.1000000')}"
# The end of one fragment and the start of the next, when they are one value.
_HALVES = [
    (re.compile(first), re.compile(second))
    for first, second in (
        (rf"^\D{{0,12}}{CURRENCY}\.?$", r"^\d[\d.,]+"),
        (r"^\D{0,4}\d[\d.,]*(?: [.,] ?\d)?$", rf"^[.,](?:\d{{3}}| ?\d$)|^{_MILLIONS}"),
        (rf"^\D{{0,12}}{CURRENCY}\W{{0,2}}\d{{1,3}}[.,]?$", r"^\d{3}(?![\d.,])"),
        (r"^\d\d?\.?$", rf"^(?:{ANY_MONTH}|{_UNIT})"),
        (rf"^{ANY_MONTH}\.?$", r"^\d\d?(?!\d)"),
        (rf"{ANY_MONTH}\.?\s?\d\d?\s?-$", rf"^(?:{ANY_MONTH}|\d\d?(?!\d))"),
        (rf"{ANY_MONTH}.{{0,9}}\d,?$", r"^20\d\d$"),
        (rf"\d\s?{_UNIT}\W*$", rf"^\W*\d\d?\s?{_UNIT}"),
        (rf"^{WORDS.regex('day')}$", r"^\d\d?$"),
    )
]


class Flyer:
    def __init__(self, layout: Layout, *, sender: Sender, file_names: Sequence[str]) -> None:
        self.sender = sender
        self.file_names = file_names
        self._found: dict[object, Any] = {}
        self.layout = join_fragments(
            split_at_gutters(join_broken_lines(with_months_apart(layout))), _are_halves
        )
        self.lines = self.layout.lines
        self.sections = Sections(self.layout, find_heading)
        self.lengths: list[Length] = []
        self.lengths_on: dict[TextLine, list[Length]] = {}
        self.amounts: dict[TextLine, list[Amount]] = {}
        self.rest: dict[TextLine, str] = {}
        """Each line's folded text with its day number, durations and amounts blanked."""
        for line in self.lines:
            self._find_values(line)
        _check_count([*self.lengths, *chain.from_iterable(self.amounts.values())])
        self.calendar = Calendar(
            self.layout,
            without_counts(self.layout, self.rest),
            country=sender.country,
            lengths={length.reach for length in self.lengths},
        )
        _check_count([date for found in self.calendar.by_line.values() for date in found.mentions])

    @cached_property
    def days(self) -> list[int]:
        """The day numbers of the itinerary, in order of appearance."""
        return [day for part in self.sections.named(DAY) for day in day_numbers(part.heading)]

    def has_every_day(self, last: int) -> bool:
        """Whether the itinerary's days are those from the first to this one, and no others."""
        return set(self.days) == set(range(1, last + 1))

    def is_prominent(self, line: TextLine) -> bool:
        return line.size >= 1.5 * self.layout.body_size

    def letters(self, line: TextLine) -> int:
        """How much of the line is words, apart from its amounts and durations."""
        return sum(map(str.isalpha, self.rest[line]))

    def _find_values(self, line: TextLine) -> None:
        text = line.folded
        section = self.sections.of(line)
        if section and section.kind == DAY and section.heading.line is line:
            first_number = re.match(r"\D*\d*", section.heading.text)
            several = len(day_numbers(section.heading)) > 1
            end = first_number.end() if first_number and not several else section.heading.end
            text = blank(text, [line.span(0, end)])
        lengths = find_lengths(line, text)
        text = blank(text, [length.span for length in lengths])
        amounts = find_amounts(line, text)
        self.lengths += lengths
        if lengths:
            self.lengths_on[line] = lengths
        if amounts:
            self.amounts[line] = amounts
        self.rest[line] = blank(text, [amount.span for amount in amounts if not amount.plain])


def once_per_flyer(find: Callable[[Flyer], T]) -> Callable[[Flyer], T]:
    """For a search of the whole document that each of its values or rows asks for."""

    @wraps(find)
    def remembered(flyer: Flyer) -> T:
        if find not in flyer._found:
            flyer._found[find] = find(flyer)
        found: T = flyer._found[find]
        return found

    return remembered


def _check_count(values: Sequence[Length | Amount | Mention]) -> None:
    limits.check_count(len(values), most=limits.MAX_VALUES, of="prices or dates")
    for page, count in Counter(value.span.line.page for value in values).items():
        of = f"prices or dates on page {page.number}"
        limits.check_count(count, most=limits.MAX_VALUES_ON_A_PAGE, of=of)


def _are_halves(first: str, second: str) -> bool:
    return any(end.search(first) and start.search(second) for end, start in _HALVES)
