"""Text picked on a page, as the value of a field."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import date
from typing import Any

from tallyport.core.geometry import Box
from tallyport.core.printable import show_value
from tallyport.core.reading import Line, Word
from tallyport.core.schema import FieldSpec
from tallyport.core.text import fold, squash
from tallyport.documents.amounts import Amount, find_amounts
from tallyport.documents.calendar import Calendar
from tallyport.documents.dates import Mention
from tallyport.documents.layout import Layout
from tallyport.documents.lines import PageRef, TextLine, blank
from tallyport.documents.numbers import NUMBER, parse_number

_ANYWHERE = Box(0, 0, 1, 1)
_BULLETS = " •·●▪■✓✔➢>*-–:"


@dataclass(frozen=True, slots=True)
class Picker:
    """Gives values in the plain form that the page's controls hold, or None if there is none."""

    country: str | None
    today: date
    near: date | None = None
    """A date of the same record, which settles the year where none is printed."""

    def value(self, text: str, name: str, spec: FieldSpec) -> str | None:
        line = _line(text)
        match spec.type:
            case "money":
                amounts = sorted(find_amounts(line, line.folded), key=lambda one: one.plain)
                return show_value(amounts[0].value) if amounts else _only_number(line.text)
            case "decimal":
                return _only_number(line.text)
            case "integer":
                return _count(line.folded, name)
            case "date":
                return next((span[0] for span in self._dates(line)), None)
            case "choice":
                return _choice(line.text, spec)
            case "text":
                return line.text.strip(_BULLETS) or None
        return None

    def items(self, text: str, name: str, spec: FieldSpec) -> list[Any]:
        """One for each line; or, for rows that start with a date, for each date."""
        lines = text.splitlines()
        if spec.type != "rows":
            return [value for line in lines if (value := self.value(line, name, spec))]
        lead, rows = next(iter(spec.fields)), list[dict[str, str]]()
        for row in (row for line in lines for row in self._rows(_line(line), spec)):
            if lead in row:
                rows.append(row)
            elif rows:
                # An amount in a column of its own belongs to what stands before it.
                rows[-1] = row | rows[-1]
        return sorted(rows, key=lambda row: row[lead]) if spec.fields[lead].type == "date" else rows

    def _rows(self, line: TextLine, spec: FieldSpec) -> list[dict[str, str]]:
        def columns(kind: str) -> list[str]:
            return [name for name, column in spec.fields.items() if column.type == kind]

        lead, lead_spec = next(iter(spec.fields.items()))
        # An amount with a plus is added to some other, so it is no row's own.
        amounts = [one for one in _marked_amounts(line) if not one.added and columns("money")][:1]
        money = {columns("money")[0]: show_value(one.value) for one in amounts}
        if lead_spec.type == "date":
            spans = self._dates(line) or [[]]
            return [dict(zip(columns("date"), span, strict=False)) | money for span in spans]
        rest = blank(line.text, [one.span for one in amounts], " ")
        value = self.value(rest if lead_spec.type == "text" else line.text, lead, lead_spec)
        return [money | {lead: value} if value else money]

    def _dates(self, line: TextLine) -> list[list[str]]:
        """Each date, or the two ends of each range."""
        text = blank(line.folded, [one.span for one in _marked_amounts(line)])
        calendar = Calendar(Layout([line]), {line: text}, country=self.country)
        spans = (mention.dates(self._year(mention)) for mention in calendar.mentions(line))
        return [[day.isoformat() for day in span if day] for span in spans if span[0]]

    def _year(self, mention: Mention) -> int:
        if mention.year:
            return mention.year
        if not (near := self.near):
            return self.today.year + (mention.start[:2] < (self.today.month, self.today.day))
        years = (near.year - 1, near.year, near.year + 1)
        return min(
            years, key=lambda y: abs(12 * (y - near.year) + mention.start.month - near.month)
        )


def whole_amount(text: str) -> str | None:
    """The sum, if the text is one soundly written amount and nothing else."""
    if re.fullmatch(NUMBER, text):
        value, is_doubtful = parse_number(text)
        return None if is_doubtful else show_value(value)
    line = _line(text)
    amounts = find_amounts(line, line.folded)
    if len(amounts) == 1 and amounts[0].span.text == line.text and not amounts[0].doubtful:
        return show_value(amounts[0].value)
    return None


def _line(text: str) -> TextLine:
    words = tuple(Word(word, _ANYWHERE) for word in text.split())
    return TextLine(Line(words, _ANYWHERE, 0.01, "text"), PageRef(0, 0, "", 1, 1.0))


def _marked_amounts(line: TextLine) -> list[Amount]:
    return [amount for amount in find_amounts(line, line.folded) if not amount.plain]


def _only_number(text: str) -> str | None:
    numbers = re.findall(r"[0-9]+(?:[.,][0-9]+)*", text)
    return numbers[0].replace(",", ".") if len(numbers) == 1 else None


def _count(folded: str, name: str) -> str | None:
    """Of several numbers, that whose unit starts as the field's name does: the 4 of 5D4N."""
    found = re.findall(r"([0-9]{1,3}(?:[.,][0-9]{3})+|[0-9]{1,18})[\s-]?([a-z]?)", folded)
    found.sort(key=lambda number: number[1] != name[0])
    return str(int(re.sub(r"\D", "", found[0][0]))) if found else None


def _choice(text: str, spec: FieldSpec) -> str | None:
    letters = squash(fold(text))
    for choice in spec.choices:
        if any(squash(word) in letters for word in (choice, *spec.words.get(choice, []))):
            return choice
    return None
