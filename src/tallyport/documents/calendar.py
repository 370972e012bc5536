"""Every date in a document, read with what the rest of the document settles."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from tallyport.documents.date_lists import mend_lists
from tallyport.documents.date_tokens import MONTH, YEAR, languages_of, tokenize
from tallyport.documents.dates import DateReader, Day, LineDates, Mention
from tallyport.documents.day_order import settle_order
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine
from tallyport.documents.vocabulary import LANGUAGE

_OPENS_WITH_DAYS = re.compile(
    rf"[^\w#]*\d\d?(?:{LANGUAGE.regex('ordinals')})?"
    rf"\s?(?:[-,&/|(#*]|(?<=\s)\d|{LANGUAGE.regex('date_list', 'date_range')}\s?\d|$)"
)
_LIST_GOES_ON = re.compile(r"[,&]\s*$")
_WEEK = re.compile(rf"(?:[a-z]{{1,3}}\W+){{6}}[a-z]{{1,3}}|[a-z]|{LANGUAGE.regex('weekdays')}")
"""The row of weekdays in a calendar, or one cell of it."""


class Calendar:
    def __init__(
        self,
        layout: Layout,
        texts: Mapping[TextLine, str],
        *,
        country: str | None,
        lengths: Collection[int] = (),
    ) -> None:
        """`texts` holds each line's folded text with the values that are no dates blanked.

        `lengths` are the numbers of days that the document leads one to expect of a range.
        """
        self._layout, self.texts = layout, texts
        written = LANGUAGE.spoken_in(" ".join(texts.values()))
        self._spoken = frozenset(written | languages_of(country))
        self.day_first, self.order_is_proven = settle_order(
            {order: self._numeric_dates(order) for order in (True, False)},
            shown=self._orders_shown(),
            lengths=lengths,
            spoken=written,
            country=country,
        )
        reader = DateReader(self._spoken, self.day_first)
        self.by_line: dict[TextLine, LineDates] = {}
        self.headed: dict[TextLine, TextLine] = {}
        """For a line of bare days, the line that gives their month."""
        for line, text in texts.items():
            found = reader.read(line, text, under=self._month_over(line))
            if found.mentions or found.months or found.unread:
                self.by_line[line] = found
        for line in self.by_line.keys() & self.headed.values():
            unread = self.by_line[line].unread
            if unread and unread[-1].text.isalpha() and unread[-1].end == len(line.text):
                self.by_line[line].continued.append(unread.pop())
        mend_lists(self.by_line, layout, lengths)

    def mentions(self, line: TextLine) -> list[Mention]:
        return self.by_line[line].mentions if line in self.by_line else []

    def _numeric_lines(self) -> dict[TextLine, str]:
        return {line: text for line, text in self.texts.items() if re.search(r"\d[/.-]\d", text)}

    def _numeric_dates(self, day_first: bool) -> list[Mention]:
        reader = DateReader(self._spoken, day_first)
        lines = self._numeric_lines().items()
        return [m for line, text in lines for m in reader.read(line, text).mentions if m.numeric]

    def _orders_shown(self) -> set[bool]:
        """Whether days come first, by each numeric date that can be read only one way."""
        runs = (list(tokenize(text, self._spoken)) for text in self._numeric_lines().values())
        return {
            token.numbers[0] > 12
            for run in runs
            for token in run
            if token.reads_one_way
            and token.numbers != (24, 7)
            and (token.numbers[2:] or all(other.kind != MONTH for other in run))
        }

    def _month_over(self, line: TextLine) -> Day | None:
        """For a line that opens with bare days: the month of its row, its column or its list."""
        if not _OPENS_WITH_DAYS.match(self.texts[line]):
            return None
        row = [other for other in self._layout.row(line) if other.box.left < line.box.left]
        column = self._layout.column_above(line, line.box, reach=2)
        for others, is_row in ((row[::-1], True), (column, False)):
            heading = next((other for other in others if not self._is_a_cell(other)), None)
            if heading and (month := self._month_left_open(heading, whole=is_row)):
                if is_row and self._heads_a_column(heading):
                    continue
                self.headed[line] = heading
                return month
        return None

    def _is_a_cell(self, line: TextLine) -> bool:
        text = self.texts[line]
        return bool(
            _OPENS_WITH_DAYS.match(text) or _WEEK.fullmatch(text) or not text.strip("#()+ ")
        )

    def _heads_a_column(self, month: TextLine) -> bool:
        """Where months head lists of unequal length, the days level with one are another's."""
        below = self._layout.below(month, reach=2)
        return bool(below and _OPENS_WITH_DAYS.match(self.texts[below]))

    def _month_left_open(self, line: TextLine, *, whole: bool) -> Day | None:
        tokens = list(tokenize(self.texts[line], self._spoken))
        kinds = "".join(token.kind for token in tokens)
        months = [token for token in tokens if token.kind == MONTH]
        if re.fullmatch("S?M[SR]?Y?[SR]?", kinds):
            year = next((token.number for token in tokens if token.kind == YEAR), None)
            return Day(months[0].number, 1, year)
        # A short month and its first days, one over the other, have been joined into one line.
        if re.fullmatch("MD[DRS]*", kinds) and line.box.height > 1.7 * line.size and not whole:
            return Day(months[0].number, 1)
        broken_off = re.search("DX*SM$", kinds) or (
            re.fullmatch("[^D]*MD[^Y]*", kinds) and _LIST_GOES_ON.search(self.texts[line])
        )
        return Day(months[-1].number, 1) if broken_off and not whole else None
