"""The year of each date in a list that prints it once, or not at all."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from tallyport.documents.dates import Mention

YEAR = re.compile(r"(?<![\d.,/])20[1-4]\d(?!\d|[.,]\d)")
_SEASON = re.compile(rf"({YEAR.pattern})\s?[-/]\s?(\d\d)(?![\d/-])")


@dataclass(frozen=True, slots=True)
class Years:
    of: dict[Mention, int]
    unsettled: list[Mention]


def years_in(text: str) -> set[int]:
    """Also the second year of a season written as 2026-27."""
    seasons = [(int(first), 2000 + int(second)) for first, second in _SEASON.findall(text)]
    return {int(year) for year in YEAR.findall(text)} | {b for a, b in seasons if b == a + 1}


def settle_years(mentions: Sequence[Mention], *, announced: set[int], guess: int) -> Years:
    """Carry printed years along the list; `announced` are those of the headline or file name."""
    ordered = in_listed_order(mentions)
    steps = (_turns_the_year(a, b) for a, b in pairwise(ordered))
    turns = [0, *accumulate(map(int, steps))]
    printed = [(at, year) for at, mention in enumerate(ordered) if (year := mention.year)]
    years, unsettled = {}, []
    for at, mention in enumerate(ordered):
        if mention.year:
            options = {mention.year}
        elif printed:
            options = _from_neighbours(at, ordered, printed, turns)
        else:
            options = {min(announced, default=guess) + turns[at]}
        years[mention] = year = min(options)
        # Two announced years say nothing about a list that never crosses the new year.
        spans_all = bool(printed) or len(announced) == turns[-1] + 1
        contradicted = announced and year < min(announced)
        inferred_beyond = announced and not mention.year and year not in announced
        if len(options) > 1 or not spans_all or contradicted or inferred_beyond:
            unsettled.append(mention)
    return Years(years, unsettled)


def in_listed_order(mentions: Sequence[Mention]) -> list[Mention]:
    """By rows or by columns, whichever keeps the dates better in sequence."""
    rows = _grouped(mentions, across=True)
    columns = _grouped(mentions, across=False)
    return min(
        (columns, rows),
        key=lambda order: sum(b.start[:2] < a.start[:2] for a, b in pairwise(order)),
    )


def _grouped(mentions: Sequence[Mention], *, across: bool) -> list[Mention]:
    def extent(mention: Mention) -> tuple[int, float, float]:
        box = mention.span.box
        start, end = (box.top, box.bottom) if across else (box.left, box.right)
        return mention.span.line.page.index, start, end

    bands: dict[Mention, int] = {}
    band, page, limit = 0, -1, 0.0
    for mention in sorted(mentions, key=extent):
        index, start, end = extent(mention)
        if index != page or start > limit:
            band, page, limit = band + 1, index, (start + end) / 2
        bands[mention] = band
    return sorted(mentions, key=lambda m: (bands[m], m.span.box.left if across else m.span.box.top))


def _turns_the_year(earlier: Mention, later: Mention) -> bool:
    return earlier.start.month - later.start.month >= 3


def _from_neighbours(
    at: int, ordered: list[Mention], printed: list[tuple[int, int]], turns: list[int]
) -> set[int]:
    before = [pair for pair in printed if pair[0] < at][-1:]
    after = [pair for pair in printed if pair[0] > at][:1]
    # A year at the end of a line closes the dates on that line.
    if after and ordered[after[0][0]].span.line is ordered[at].span.line:
        before = []
    return {year + turns[at] - turns[index] for index, year in before + after}
