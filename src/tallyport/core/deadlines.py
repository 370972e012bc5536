"""Working hours, and when a card is at risk or late."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from enum import StrEnum, auto
from itertools import count, pairwise

NEARLY_SPENT = 0.8
_HOUR = timedelta(hours=1)


class Standing(StrEnum):
    ON_TIME = auto()
    AT_RISK = auto()
    LATE = auto()


@dataclass(frozen=True, slots=True)
class Calendar:
    zone: tzinfo = UTC
    opens: time = time(9)
    closes: time = time(17)
    weekdays: frozenset[int] = frozenset(range(5))
    """Monday is 0."""
    holidays: Container[date] = frozenset()

    def __post_init__(self) -> None:
        if not self.weekdays or self.opens >= self.closes:
            raise ValueError("A calendar needs some working hours.")

    def hours_between(self, start: datetime, end: datetime) -> float:
        total = timedelta()
        for opens, closes in self._shifts_from(start):
            if opens >= end:
                break
            total += min(closes, end) - opens
        return total / _HOUR

    def after(self, start: datetime, hours: float) -> datetime:
        """When so many working hours have passed."""
        left = hours * _HOUR
        for opens, closes in self._shifts_from(start) if hours > 0 else []:
            if left <= closes - opens:
                return opens + left
            left -= closes - opens
        return start

    def end_of(self, day: date) -> datetime:
        return datetime.combine(day, self.closes, self.zone).astimezone(UTC)

    def _shifts_from(self, start: datetime) -> Iterator[tuple[datetime, datetime]]:
        first = start.astimezone(self.zone).date()
        for day in (first + timedelta(number) for number in count()):
            if day.weekday() in self.weekdays and day not in self.holidays:
                opens = datetime.combine(day, self.opens, self.zone).astimezone(UTC)
                if (closes := self.end_of(day)) > start:
                    yield max(opens, start), closes


@dataclass(frozen=True, slots=True)
class Stay:
    """From this moment until the next stay, the clock ran in this phase; with none, it stood."""

    since: datetime
    phase: str | None


@dataclass(frozen=True, slots=True)
class Clock:
    spent: dict[str, float]
    """Working hours in each phase, before the stay that is still going on."""
    risk_at: datetime | None = None
    due_at: datetime | None = None

    def standing(self, now: datetime) -> Standing:
        if self.due_at and now > self.due_at:
            return Standing.LATE
        return Standing.AT_RISK if self.risk_at and now >= self.risk_at else Standing.ON_TIME


def read_clock(
    stays: Sequence[Stay], *, budgets: Mapping[str, float | None], calendar: Calendar
) -> Clock:
    """`budgets` has the phases in order. Time left over from one phase is slack for the whole."""
    spent: dict[str, float] = {}
    for stay, following in pairwise(stays):
        if stay.phase:
            hours = calendar.hours_between(stay.since, following.since)
            spent[stay.phase] = spent.get(stay.phase, 0) + hours
    phase = stays[-1].phase if stays else None
    if phase is None or (budget := budgets.get(phase)) is None:
        return Clock(spent)
    names, used = list(budgets), spent.get(phase, 0)
    earlier = [name for name in names[: names.index(phase)] if budgets[name] is not None]
    overrun = sum(spent.get(name, 0) - (budgets[name] or 0) for name in earlier)
    # What earlier phases overran must come out of this one, or the later ones no longer fit.
    until_risk = min(NEARLY_SPENT * budget, budget - overrun) - used
    since = stays[-1].since
    return Clock(spent, calendar.after(since, until_risk), calendar.after(since, budget - used))


def is_within_budget(spent: Mapping[str, float], budgets: Mapping[str, float | None]) -> bool:
    limits = {name: hours for name, hours in budgets.items() if hours is not None}
    return sum(spent.get(name, 0) for name in limits) <= sum(limits.values())
