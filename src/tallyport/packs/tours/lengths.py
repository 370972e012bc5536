"""Stated lengths of time, such as 5 DAYS / 4 NIGHTS, 3N/4D or 9 hari."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tallyport.documents.lines import Span, TextLine, blank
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


def _count(name: str, *keys: str) -> str:
    units = "|".join(sorted(WORDS.phrases(*keys), key=len, reverse=True))
    return rf"(?P<{name}>\d\d?)[\s-]?(?:{units})"


_START = r"(?<![\d.,:$+])(?<!\d/)"
_BETWEEN = rf"(?:[\s/|,.&+•·il\\(-]|{LANGUAGE.regex('date_list')}){{0,4}}?"
_DAYS, _NIGHTS = _count("days", "days", "day_letters"), _count("nights", "nights", "night_letters")
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        rf"{_START}{_DAYS}{_BETWEEN}{_NIGHTS}(?:(?![a-z])|(?={'|'.join(WORDS.phrases('tour'))}))",
        rf"{_START}{_NIGHTS}{_BETWEEN}{_DAYS}(?![a-z])",
        rf"{_START}(?<![a-z]){_count('days', 'days')}(?![a-z])",
        rf"{_START}(?<![a-z]){_count('nights', 'nights')}(?![a-z])",
        r"^(?P<days>\d\d?)d(?= )|(?<= )(?P<last>\d\d?)d$",
    )
]


def find_lengths(line: TextLine, text: str) -> list[Length]:
    found: list[Length] = []
    if not re.search(r"\d", text):
        return found
    for pattern in _PATTERNS:
        for match in pattern.finditer(text):
            counts = {name: int(count) for name, count in match.groupdict().items() if count}
            days = counts.get("days", counts.get("last"))
            found.append(Length(line.span(*match.span()), days, counts.get("nights")))
        text = blank(text, [length.span for length in found])
    return found
