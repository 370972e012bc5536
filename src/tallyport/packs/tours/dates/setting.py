"""The words around a date: on its line, over its column and beside it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tallyport.documents.dates import Mention
from tallyport.documents.lines import Span, TextLine, blank
from tallyport.documents.vocabulary import LANGUAGE
from tallyport.packs.tours.dates.vocabulary import DATE_WORDS
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.vocabulary import WORDS

_ROUTINE = re.compile(
    f"{WORDS.regex('sold_out')}|{LANGUAGE.regex('weekdays', 'date_list')}|"
    + DATE_WORDS.regex("seats")
)
_ROW_NAME = WORDS.pattern("departure", "return", "other_date")
_LONGEST_LABEL, _LONGEST_WITH_COLON, _LONGEST_OPENING = 35, 70, 11


@dataclass(frozen=True, slots=True)
class Setting:
    """All folded, with dates and amounts blanked."""

    before: str
    after: str
    over: str
    """The label at the head of its column."""
    beside: str
    letters: int
    """How many its line has, apart from dates, prices and routine marks."""

    @property
    def own(self) -> str:
        return f"{self.before} # {self.after}"

    @property
    def heading(self) -> str:
        return f"{self.over} {self.beside}".strip()

    @property
    def alone(self) -> bool:
        return self.letters <= 16

    @property
    def bare(self) -> bool:
        return self.letters <= 3


def setting_of(flyer: Flyer, mention: Mention) -> Setting:
    span = mention.span
    own = without_dates(flyer, span.line)
    before, after = own[: span.start], own[span.end :]
    letters = sum(map(str.isalpha, _ROUTINE.sub("", own)))
    if names_a_departure(before) or sum(map(str.isalpha, re.sub(r"\(.*?\)", "", own))) > 30:
        return Setting(before, after, "", "", letters)
    # Bare days are labelled as their month is.
    month = flyer.calendar.headed.get(span.line)
    first = month.span() if month else span
    left = flyer.layout.left_of(first.line, reach=4) or _name_of_the_row(flyer, first.line)
    beside = _as_a_label(flyer, left) if left and _is_words(flyer, left) else ""
    over = _label_over(flyer, first, has_own=":" in before)
    return Setting(before, after, over, beside, letters)


def without_dates(flyer: Flyer, line: TextLine) -> str:
    found = flyer.calendar.by_line.get(line)
    spans = [*(mention.span for mention in found.mentions), *found.continued] if found else []
    return blank(flyer.calendar.texts[line], spans)


def names_a_departure(folded: str) -> bool:
    """By more than the word for a date."""
    labels = WORDS.pattern("departure").findall(folded)
    return any(not DATE_WORDS.pattern("any_date").fullmatch(label) for label in labels)


def _name_of_the_row(flyer: Flyer, line: TextLine) -> TextLine | None:
    """In a form, the label stands a column away. So far off, only a plain one counts."""
    left = flyer.layout.left_of(line, reach=25)
    is_plain = left and len(left.text) <= 20 and _ROW_NAME.match(left.folded)
    is_alone = not any(map(flyer.calendar.mentions, flyer.layout.row(line)))
    return left if is_plain and is_alone else None


def lines_over(flyer: Flyer, span: Span) -> Iterator[TextLine]:
    """A heading may stand over the weekday or the mark that opens the date's cell."""
    opens_its_cell = span.start <= _LONGEST_OPENING
    box = span.line.span(0 if opens_its_cell else span.start, span.end).box
    return flyer.layout.column_above(span.line, box, reach=2)


def _label_over(flyer: Flyer, span: Span, *, has_own: bool) -> str:
    for line in lines_over(flyer, span):
        if _is_words(flyer, line):
            return _as_a_label(flyer, line)
        if ":" not in flyer.calendar.texts[line]:
            continue
        label, colon, _ = without_dates(flyer, line).partition(":")
        if colon and not has_own and sum(map(str.isalpha, label)) > 2:
            return label
    return ""


def _is_words(flyer: Flyer, line: TextLine) -> bool:
    if flyer.calendar.mentions(line):
        return False
    found = flyer.calendar.by_line.get(line)
    months = [span for span, _ in found.months] if found else []
    words = _ROUTINE.sub("", blank(flyer.rest[line], months))
    return sum(map(str.isalpha, words)) > 1


def _as_a_label(flyer: Flyer, line: TextLine) -> str:
    longest = _LONGEST_WITH_COLON if line.text.endswith(":") else _LONGEST_LABEL
    return line.folded if len(line.text) <= longest and flyer.sections.kind_of(line) != DAY else ""
