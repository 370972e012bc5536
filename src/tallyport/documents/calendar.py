"""Every date in a document, read with what the rest of the document settles."""

from __future__ import annotations

import re
from collections.abc import Mapping

from tallyport.documents.date_tokens import MONTH, NUMERIC, YEAR, tokenize
from tallyport.documents.dates import DateReader, Day, LineDates, Mention
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine
from tallyport.documents.vocabulary import LANGUAGE

_MONTH_FIRST_COUNTRIES = ("US", "PH")
_ONLY_DAYS = re.compile(r"\W*\d\d?(?!\d)(?:[\W\s]+\d\d?(?!\d))*\W*")


class Calendar:
    def __init__(
        self, layout: Layout, texts: Mapping[TextLine, str], *, country: str | None
    ) -> None:
        """`texts` holds each line's folded text with the values that are no dates blanked."""
        self._layout, self._texts = layout, texts
        self._spoken = frozenset(LANGUAGE.spoken_in(" ".join(texts.values())))
        orders = self._orders_shown()
        self.order_is_proven = len(orders) == 1
        self.day_first = orders.pop() if len(orders) == 1 else country not in _MONTH_FIRST_COUNTRIES
        reader = DateReader(self._spoken, self.day_first)
        self.by_line: dict[TextLine, LineDates] = {}
        for line, text in texts.items():
            found = reader.read(line, text, under=self._month_over(line))
            if found.mentions or found.months or found.unread:
                self.by_line[line] = found

    def mentions(self, line: TextLine) -> list[Mention]:
        return self.by_line[line].mentions if line in self.by_line else []

    def _orders_shown(self) -> set[bool]:
        """Whether days come first, by each numeric date that can be read only one way."""
        return {
            token.numbers[0] > 12
            for text in self._texts.values()
            if re.search(r"\d[/.-]\d", text)
            for token in tokenize(text, self._spoken)
            if token.kind == NUMERIC
            and min(token.numbers[:2]) <= 12 < max(token.numbers[:2]) <= 31
            and token.numbers != (24, 7)
        }

    def _month_over(self, line: TextLine) -> Day | None:
        """For a line of bare days in a grid: the month that heads its row or its column."""
        if not _ONLY_DAYS.fullmatch(self._texts[line]):
            return None
        row = [other for other in self._layout.row(line) if other.box.left < line.box.left]
        for headings in (row[::-1], self._layout.column_above(line, line.box, reach=2)):
            heading = next((h for h in headings if not _ONLY_DAYS.fullmatch(self._texts[h])), None)
            tokens = list(tokenize(self._texts[heading], self._spoken)) if heading else []
            if "".join(token.kind for token in tokens) in (MONTH, MONTH + YEAR):
                return Day(tokens[0].number, 1, tokens[1].number if tokens[1:] else None)
        return None
