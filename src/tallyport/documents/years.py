"""The years that a text names."""

from __future__ import annotations

import re

YEAR = re.compile(r"(?<![\d.,/])20[1-4]\d(?!\d|[.,]\d)")
_SHORT = re.compile(r"(?:(?<![\d'])'|\b2k)([2-4]\d)(?![\w'])")
_SEASON = re.compile(rf"({YEAR.pattern})\s?[-/]\s?(\d\d)(?![\d/-])")


def years_in(text: str) -> set[int]:
    """Also the second year of a season written as 2026-27, and years such as '26."""
    seasons = [(int(first), 2000 + int(second)) for first, second in _SEASON.findall(text)]
    short = {2000 + int(year) for year in _SHORT.findall(text)}
    return (
        {int(year) for year in YEAR.findall(text)} | short | {b for a, b in seasons if b == a + 1}
    )
