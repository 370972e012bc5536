"""Stated lengths of time, such as 5 DAYS / 4 NIGHTS, 3N/4D or 9 hari."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tallyport.documents.lines import Span, TextLine
from tallyport.documents.vocabulary import LANGUAGE
from tallyport.packs.tours.vocabulary import WORDS


@dataclass(frozen=True, slots=True)
class Length:
    span: Span
    days: int | None
    nights: int | None

    @property
    def is_pair(self) -> bool:
        return None not in (self.days, self.nights)

    @property
    def reach(self) -> int:
        """In days, for comparing lengths that are counted differently."""
        return self.days or (self.nights or 0) + 1


_SPELT = WORDS.numbered("day_numbers")
_IN_WORDS = rf"(?<![a-z])(?:{'|'.join(_SPELT)})"


def _count(name: str, *keys: str, number: str = r"\d\d?") -> str:
    units = "|".join(sorted(WORDS.phrases(*keys), key=len, reverse=True))
    return rf"(?P<{name}>{number})\)?[\s-]?(?:{units})"


_START = r"(?<![\d.,:$+])(?<!\d/)"
_BETWEEN = rf"(?:[\s/|,.&+•·il\\(-]|{LANGUAGE.regex('date_list')}|{WORDS.regex('with')}){{0,4}}?"
_DAYS, _NIGHTS = _count("days", "days", "day_letters"), _count("nights", "nights", "night_letters")
_SPELT_DAYS, _SPELT_NIGHTS = (_count(unit, unit, number=_IN_WORDS) for unit in ("days", "nights"))
_MAY_COUNT = re.compile(rf"\d|{_SPELT_NIGHTS}")
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        rf"{_START}{_DAYS}{_BETWEEN}{_NIGHTS}(?:(?![a-z])|(?={'|'.join(WORDS.phrases('tour'))}))",
        rf"{_START}{_NIGHTS}{_BETWEEN}{_DAYS}(?![a-z])",
        rf"{_SPELT_DAYS}{_BETWEEN}{_SPELT_NIGHTS}(?![a-z])",
        rf"{_SPELT_NIGHTS}{_BETWEEN}{_SPELT_DAYS}(?![a-z])",
        # With the space after it lost.
        rf"{_START}(?P<days>\d\d?)d(?P<nights>\d\d?)n(?=[a-z]{{4}})",
        rf"{_START}(?<![a-z]){_count('days', 'days')}(?![a-z])",
        rf"{_START}(?<![a-z]){_count('nights', 'nights')}(?![a-z])",
        r"^(?P<days>\d\d?)d(?= )|(?<= )(?P<last>\d\d?)d$",
    )
]


def find_lengths(line: TextLine, text: str) -> list[Length]:
    return [Length(line.span(*place), days, nights) for place, days, nights in counts_in(text)]


def counts_in(text: str) -> Iterator[tuple[tuple[int, int], int | None, int | None]]:
    """The place, the days and the nights of each length in a folded text."""
    if not _MAY_COUNT.search(text):
        return
    for pattern in _PATTERNS:
        for match in pattern.finditer(text):
            counts = {name: _number(count) for name, count in match.groupdict().items() if count}
            yield match.span(), counts.get("days", counts.get("last")), counts.get("nights")
        text = pattern.sub(lambda match: "#" * len(match[0]), text)


def _number(count: str) -> int:
    return int(count) if count.isdigit() else _SPELT[count]
