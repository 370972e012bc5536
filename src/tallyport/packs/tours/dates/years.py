"""The year of each date in a list that prints it once, or not at all."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from tallyport.core.geometry import Box
from tallyport.documents.dates import Day, Mention
from tallyport.documents.weekdays import fits_its_weekday
from tallyport.packs.tours.dates.opening_year import opening_year


@dataclass(frozen=True, slots=True)
class Years:
    of: dict[Mention, int]
    unsettled: list[Mention]


def settle_years(
    mentions: Sequence[Mention],
    *,
    announced: set[int],
    guess: int,
    headed: Mapping[Mention, int] | None = None,
    issued: Collection[Day] = (),
) -> Years:
    """Carry printed years along the list, or else find the one year in which it can open.

    `announced` are the years of the headline or file name, `headed` those of headings within the
    list, and `issued` are months that come before all of it, as that of the document's making.
    """
    ordered = in_listed_order(mentions)
    turns = [0, *accumulate(int(_turns_the_year(a, b)) for a, b in pairwise(ordered))]
    own = ((at, m.year or (headed or {}).get(m)) for at, m in enumerate(ordered))
    printed = {at: year for at, year in own if year}
    if printed:
        options = [_from_neighbours(at, ordered, printed, turns) for at in range(len(ordered))]
        taken = list(map(min, options))
        years = dict(zip(ordered, taken, strict=True))
        unsettled = [
            mention
            for at, mention in enumerate(ordered)
            if len(options[at]) > 1 or _strays(at, taken, mention, announced)
        ]
    else:
        listed = dict(zip(ordered, turns, strict=False))
        opening, is_settled = opening_year(listed, announced=announced, guess=guess, issued=issued)
        years = {mention: opening + turn for mention, turn in listed.items()}
        unsettled = [] if is_settled else list(ordered)
    if turns[-1] and _starts_afresh(ordered):
        unsettled += [mention for at, mention in enumerate(ordered) if at not in printed]
    unsettled += [m for m in ordered if fits_its_weekday(m, years[m]) is False]
    return Years(years, list(dict.fromkeys(unsettled)))


def _strays(at: int, years: list[int], mention: Mention, announced: set[int]) -> bool:
    """Whether its year is outside those announced, and not just over the edge of them."""
    year, month = years[at], mention.start.month
    if not announced or min(announced) <= year <= max(announced):
        return False
    if year > max(announced):
        return year > max(announced) + 1 or not (mention.year or month <= 6)
    leads_in = month >= 10 and min(announced) in years[at:]
    return not (leads_in and year == min(announced) - 1 and year == max(years[: at + 1]))


def in_listed_order(mentions: Sequence[Mention]) -> list[Mention]:
    """By rows or by columns, whichever keeps the dates better in sequence."""
    # What stands before a date on its line moves it out of its column.
    by_date = {mention: mention.span.box for mention in mentions}
    by_line = {mention: mention.span.line.box for mention in mentions}
    return min(
        (
            _grouped(by_date, across=False),
            _grouped(by_date, across=True),
            _grouped(by_line, across=False),
        ),
        key=lambda order: sum(
            b.start[:2] < a.start[:2] or b.start.month - a.start.month > 6
            for a, b in pairwise(order)
        ),
    )


def _grouped(boxes: Mapping[Mention, Box], *, across: bool) -> list[Mention]:
    def extent(mention: Mention) -> tuple[int, float, float]:
        box = boxes[mention]
        start, end = (box.top, box.bottom) if across else (box.left, box.right)
        return mention.span.line.page.index, start, end

    bands: dict[Mention, int] = {}
    band, page, limit = 0, -1, 0.0
    for mention in sorted(boxes, key=extent):
        index, start, end = extent(mention)
        if index != page or start > limit:
            band, page, limit = band + 1, index, (start + end) / 2
        bands[mention] = band
    return sorted(boxes, key=lambda m: (bands[m], boxes[m].left if across else boxes[m].top))


def _starts_afresh(ordered: list[Mention]) -> bool:
    """After a gap of over half a year, it more likely goes back than on: a second list opens."""
    steps = (b.start.month - a.start.month for a, b in pairwise(ordered))
    return any(step > 6 or -6 < step <= -3 for step in steps)


def _turns_the_year(earlier: Mention, later: Mention) -> bool:
    return earlier.start.month - later.start.month >= 3


def _from_neighbours(
    at: int, ordered: list[Mention], printed: dict[int, int], turns: list[int]
) -> set[int]:
    if at in printed:
        return {printed[at]}
    before = [index for index in printed if index < at][-1:]
    after = [index for index in printed if index > at][:1]
    # A year at the end of a line closes the dates on that line.
    if after and ordered[after[0]].span.line is ordered[at].span.line:
        before = []
    return {printed[index] + turns[at] - turns[index] for index in before + after}
