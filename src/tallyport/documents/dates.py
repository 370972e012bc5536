"""Dates and date ranges in a line, as printed: often without a year."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from typing import NamedTuple

from tallyport.documents.date_runs import with_days_apart, with_short_years, without_joints
from tallyport.documents.date_tokens import (
    LIST,
    MONTH,
    NUMERIC,
    OTHER,
    RANGE,
    YEAR,
    Token,
    tokenize,
)
from tallyport.documents.lines import Span, TextLine

_LEAP_YEAR = 2000


class Day(NamedTuple):
    month: int
    day: int
    year: int | None = None

    def on(self, year: int) -> date | None:
        try:
            return date(year, self.month, self.day)
        except ValueError:
            return None


@dataclass(frozen=True, slots=True)
class Mention:
    span: Span
    start: Day
    end: Day | None = None
    numeric: bool = False

    @property
    def year(self) -> int | None:
        """The year that it starts in, if one is printed. "Dec 26 - Jan 7, 2027" starts in 2026."""
        if self.start.year or not (self.end and self.end.year):
            return self.start.year
        return self.end.year - (self.end[:2] < self.start[:2])

    @property
    def month_carried(self) -> Day | None:
        """The month of bare days that follow, unless this date has its own month after it."""
        ends_with_its_month = re.match(r"\d.*[a-z]{3}", self.span.text, re.IGNORECASE)
        if self.numeric or (ends_with_its_month and not self.span.text[-1].isdigit()):
            return None
        return Day((self.end or self.start).month, 1)

    def dates(self, year: int) -> tuple[date | None, date | None]:
        if not self.end:
            return self.start.on(year), None
        end_year = self.end.year or year + (self.end[:2] < self.start[:2])
        return self.start.on(year), self.end.on(end_year)

    @property
    def length(self) -> int | None:
        """Days of a range, counting both ends."""
        leap_day = (2, 29) in (self.start[:2], self.end and self.end[:2])
        start, end = self.dates(self.year or _LEAP_YEAR + (not leap_day))
        return (end - start).days + 1 if start and end else None

    def lasts_about(self, lengths: Iterable[int]) -> bool:
        """Whether it is a range within two days of one of these numbers of days."""
        length = self.length
        return bool(length and any(abs(length - days) <= 2 for days in lengths))


@dataclass(slots=True)
class LineDates:
    mentions: list[Mention] = field(default_factory=list)
    months: list[tuple[Span, list[int]]] = field(default_factory=list)
    """Months named without a day, such as "May - October 2025"."""
    unread: list[Span] = field(default_factory=list)
    """Pieces of a date that fit no date."""
    continued: list[Span] = field(default_factory=list)
    """The start of a date that ends on the next line."""


_MONTH_FIRST = re.compile(
    r"(?:(?P<m1>M)(?P<y0>Y)?R?)?(?P<d1>D)(?:S?(?P<y1>Y)(?=RM?D))?"
    r"(?:R(?P<m2>M)?(?P<d2>D))?(?:[SR]?(?P<y2>Y)(?!M(?!.*YS?$)))?"
)
_DAY_FIRST = re.compile(
    r"(?P<d1>D)(?:(?:(?P<m1>M)(?:S?(?P<y1>Y))?)?R(?P<d2>D))?"
    r"(?:(?P<m2>M)(?:[SR]?(?P<y2>Y))?)?"
)
_NUMERIC = re.compile(r"(?P<n1>N)(?:R(?P<n2>N))?|(?P<d1>D)(?:R(?P<n3>N)|(?=S(?:DS)*N))")
_REMARK = re.compile(r"\s?[a-z]{4,}(?![a-z]|\.?\s?\d)")
"""After a dash, words that are no spoilt end of a range."""
_CHAINED = re.compile(r"(?:M?DM?Y?|N)(?:R(?:M?DM?Y?|N)){2,}")


@dataclass(frozen=True, slots=True)
class DateReader:
    spoken: frozenset[str]
    day_first: bool

    def read(self, line: TextLine, text: str, *, under: Day | None = None) -> LineDates:
        """`text` is the folded line with other values blanked; `under` a month that heads it."""
        found = LineDates()
        tokens = tokenize(text, self.spoken)
        for is_other, group in groupby(tokens, key=lambda token: token.kind == OTHER):
            if is_other:
                continue
            run = list(group)
            # A list goes on after a remark: "DEC 19-23 (+1K), 24-28".
            goes_on = found.mentions and run[0].kind == LIST
            month = found.mentions[-1].month_carried if goes_on else None
            self._read_run(line, run, month if found.mentions else under, found)
        found.mentions.sort(key=lambda mention: mention.span.start)
        return found

    def _read_run(
        self, line: TextLine, run: list[Token], under: Day | None, found: LineDates
    ) -> None:
        kinds = _kinds(run)
        if NUMERIC in kinds and MONTH not in kinds:
            mentions = list(self._numeric(line, run, kinds))
            found.mentions += [m for m in mentions if _exists(m)]
            found.unread += [m.span for m in mentions if not _exists(m) and m.year]
            return
        run = with_days_apart(run)
        if re.search("[DN]", _kinds(run)) and (MONTH in kinds or under):
            best, left_over = min(_readings(line, run, under), key=lambda one: len(one[1]))
            found.mentions += best
            is_open = kinds.endswith(RANGE) and not _REMARK.match(line.folded, run[-1].end)
            dangling = [run[-1]] if is_open and best and not best[-1].end else []
            found.unread += [line.span(t.start, t.end) for t in left_over + dangling]
        elif MONTH in kinds:
            named = [token for token in run if token.kind in (MONTH, YEAR)]
            span = line.span(named[0].start, named[-1].end)
            found.months.append((span, [t.number for t in named if t.kind == MONTH]))

    def _numeric(self, line: TextLine, run: list[Token], kinds: str) -> Iterator[Mention]:
        def day(token: Token) -> Day:
            first, second, *rest = token.numbers
            if first > 2000:
                return Day(second, rest[0], first)
            year = 2000 + rest[0] % 100 if rest else None
            return Day(second, first, year) if self.day_first else Day(first, second, year)

        for match in _NUMERIC.finditer(kinds):
            tokens, span = _named(run, match), _span(line, run, match)
            if "n1" in tokens:
                last = day(tokens["n2"]) if "n2" in tokens else None
                yield Mention(span, day(tokens["n1"]), last, numeric=True)
                continue
            # "15 a 19/10" and "5, 12 e 19/10" print the month once.
            full, first = day(run[kinds.index(NUMERIC, match.start())]), tokens["d1"].number
            if "n3" in tokens:
                month = (full.month - 2) % 12 + 1 if first > full.day else full.month
                yield Mention(span, Day(month, first), full, numeric=True)
            elif first < full.day:
                yield Mention(span, full._replace(day=first), numeric=True)


def _kinds(run: list[Token]) -> str:
    """Three or more dates joined by dashes are a list, not a range."""
    return _CHAINED.sub(lambda m: m[0].replace(RANGE, LIST), "".join(t.kind for t in run))


def _readings(
    line: TextLine, run: list[Token], under: Day | None
) -> Iterator[tuple[list[Mention], list[Token]]]:
    """Each way to read the run, the plainest first, with the pieces that it leaves over."""
    tight = without_joints(run)
    options = [(run, _month_first(line, run, _kinds(run), under))]
    for variant in (run, with_short_years(run), tight, with_short_years(tight)):
        options.append((variant, _day_first(line, variant, _kinds(variant))))
    for variant, mentions in options:
        sound = [mention for mention in mentions if _exists(mention)]
        yield sound, _left_over(variant, sound)


def _month_first(line: TextLine, run: list[Token], kinds: str, under: Day | None) -> list[Mention]:
    mentions = []
    month, heading_year = (under.month, under.year) if under else (None, None)
    opening_year = run[0].number if kinds.startswith("YM") and kinds.count(YEAR) == 1 else None
    for match in _MONTH_FIRST.finditer(kinds):
        got = {name: token.number for name, token in _named(run, match).items()}
        if "m1" in got:
            month, heading_year = got["m1"], got.get("y0", opening_year)
            opening_year = None
        if month is None:
            continue
        start = Day(month, got["d1"], got.get("y1", heading_year))
        end = None
        if "d2" in got:
            month = got.get("m2", month)
            spills = "m2" not in got and got["d2"] < start.day
            end = Day(month % 12 + 1 if spills else month, got["d2"], got.get("y2"))
        elif "y2" in got:
            start = start._replace(year=got["y2"])
        mentions.append(Mention(_span(line, run, match), start, end))
    return mentions


def _day_first(line: TextLine, run: list[Token], kinds: str) -> list[Mention]:
    mentions = []
    month = year = None
    # In "5, 12 and 19 May" the month comes last, so read from the end.
    for match in reversed(list(_DAY_FIRST.finditer(kinds))):
        got = {name: token.number for name, token in _named(run, match).items()}
        if "m2" in got:
            month, year = got["m2"], got.get("y2")
        if month is None:
            continue
        start, end = Day(month, got["d1"], year), None
        if "d2" in got:
            spills = got["d1"] > got["d2"]
            first_month = got.get("m1", (month - 2) % 12 + 1 if spills else month)
            start, end = Day(first_month, got["d1"], got.get("y1")), Day(month, got["d2"], year)
        mentions.append(Mention(_span(line, run, match), start, end))
    return mentions[::-1]


def _named(run: list[Token], match: re.Match[str]) -> dict[str, Token]:
    return {name: run[match.start(name)] for name, kind in match.groupdict().items() if kind}


def _span(line: TextLine, run: list[Token], match: re.Match[str]) -> Span:
    return line.span(run[match.start()].start, run[match.end() - 1].end)


def _exists(mention: Mention) -> bool:
    days = (mention.start, mention.end or mention.start)
    return all(day.on(day.year or _LEAP_YEAR) for day in days)


def _left_over(run: list[Token], mentions: list[Mention]) -> list[Token]:
    return [
        token
        for token in run
        if token.kind in "DMN"
        and not any(m.span.start <= token.start < m.span.end for m in mentions)
    ]
