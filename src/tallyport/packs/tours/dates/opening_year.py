"""The year in which a list of dates opens, when none of them is printed with a year."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from tallyport.documents.dates import Day, Mention
from tallyport.documents.weekdays import fits_its_weekday

_OCTOBER, _LAST_WEEK = 10, (12, 24)

Turns = Mapping[Mention, int]
"""The dates in order, each with the number of new years that the list has passed by then."""


def opening_year(
    turns: Turns, *, announced: set[int], guess: int, issued: Collection[Day]
) -> tuple[int, bool]:
    """The likeliest year, and whether it is settled."""
    first = next(iter(turns))
    options = _as_announced(turns, announced, guess)
    # Within these, no weekday comes twice on one date.
    possible = options or list(range(guess + 1, guess - 4, -1))
    weekdays = [year for year in possible if _weekdays_that_fit(turns, year)]
    if len(weekdays) == 1:
        (year,) = weekdays
        if options or year >= guess or _weekdays_that_fit(turns, year) > 1:
            return year, True
    if not options:
        after = {_next_after(day, turns) for day in issued}
        only = next(iter(after)) if len(after) == 1 else None
        return only or guess, only is not None
    soon = [year for year in options if all(_is_soon_after(day, first, year) for day in issued)]
    if issued and len(soon) == 1:
        return soon[0], True
    # A list that turns twice, or leaves an announced year out, may just be out of order.
    covered = set(range(options[0], options[0] + max(turns.values()) + 1))
    if len(options) == 1:
        return options[0], max(turns.values()) == 0 or covered == announced
    if len(announced) == 1:
        return options[0], _mostly_precedes_the_turn(turns)
    # The winter of 2030-2031 has its November in the first and its February in the second.
    months = {mention.start.month for mention in turns}
    is_a_winter = len(announced) == 2 and max(announced) - min(announced) == 1
    return options[0], is_a_winter and (min(months) >= _OCTOBER or max(months) <= 3)


def _as_announced(turns: Turns, announced: set[int], guess: int) -> list[int]:
    """The opening years that agree with those announced, the likeliest first."""
    if not announced:
        return []
    first, last, turned = min(announced), max(announced), max(turns.values())
    if len(announced) == turned + 1:
        # A trip over the new year may be sold under the year that it ends in.
        is_new_year = not turned and all(_sees_the_year_in(mention) for mention in turns)
        return [first, first - 1] if is_new_year and first > guess else [first]
    if not turned:
        is_spring = all(mention.start.month <= 6 for mention in turns)
        return sorted(announced, reverse=is_spring)
    if turned == 1 and first == last:
        is_mostly_after = 2 * sum(turns.values()) > len(turns)
        return sorted((first - 1, first), reverse=not is_mostly_after)
    return [first]


def _sees_the_year_in(mention: Mention) -> bool:
    return mention.start[:2] >= _LAST_WEEK and bool(mention.end and mention.end.month == 1)


def _mostly_precedes_the_turn(turns: Turns) -> bool:
    """A year's programme may run on into the next; a winter's may be named for either."""
    before = [mention.start.month for mention, turn in turns.items() if not turn]
    after = [mention.start.month for mention, turn in turns.items() if turn]
    is_a_programme = before[0] <= _OCTOBER and before[-1] == 12 and len(before) >= 2 * len(after)
    return is_a_programme and bool(after) and max(after) <= 3


def _weekdays_that_fit(turns: Turns, year: int) -> int:
    """None do if any does not."""
    fits = [fits_its_weekday(mention, year + turn) for mention, turn in turns.items()]
    return 0 if False in fits else fits.count(True)


def _is_soon_after(issued: Day, first: Mention, year: int) -> bool:
    ahead = 12 * (year - (issued.year or 0)) + first.start.month - issued.month
    # A document that is brought up to date may keep dates that have just passed.
    return -3 <= ahead < 12


def _next_after(issued: Day, turns: Turns) -> int | None:
    """The list lies ahead of that month, in its year or wholly in the next."""
    first = next(iter(turns))
    if issued.year and first.start.month >= issued.month and max(turns.values()) <= 1:
        return issued.year
    months = [mention.start.month for mention in turns]
    is_next_spring = max(months) <= issued.month - 4 and not max(turns.values())
    return issued.year + 1 if issued.year and is_next_spring else None
