"""How the work is going, for leadership. Times are in working hours."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import median

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from tallyport.app.actions.clocks import with_standing
from tallyport.app.store.models import Delivery, File, LoggedEvent
from tallyport.core.deadlines import Standing
from tallyport.core.schema import Phase
from tallyport.core.states import CLOSED, DeliveryState, Event, FileState

_PARTNERS_SHOWN = 8


@dataclass(frozen=True, slots=True)
class Finished:
    count: int
    lead_hours: float | None
    """The median."""
    on_time: float | None


@dataclass(frozen=True, slots=True)
class Overview:
    finished: Finished
    by_week: dict[date, Finished]
    phase_hours: list[tuple[Phase, float]]
    files: int
    hands_off: float | None
    open_cards: Counter[str]
    workload: dict[str, Counter[str]]
    """For each owner's name, their open cards by standing. Empty for nobody."""
    troubled: list[tuple[str, int, int]]
    """A partner, its files that needed a person, and all its files."""

    @property
    def open_count(self) -> int:
        return self.open_cards.total()


def overview(
    cards: QuerySet[Delivery], *, phases: Sequence[Phase], since: datetime, now: datetime
) -> Overview:
    # An imported card spent its time elsewhere.
    done = cards.filter(state=DeliveryState.DONE, finished_at__gte=since, outside_id="")
    rows = list(done.order_by("finished_at").values_list("finished_at", "spent", "standing"))
    weeks = defaultdict(list)
    for at, spent, standing in rows:
        weeks[(at or now).date() - timedelta((at or now).weekday())].append((spent, standing))
    workload = _workload(cards, now)
    by_partner = _files_by_partner(cards.filter(opened_at__gte=since))
    needed, files = sum(row[1] for row in by_partner), sum(row[2] for row in by_partner)
    return Overview(
        _finished([(spent, standing) for _, spent, standing in rows]),
        {week: _finished(own) for week, own in weeks.items()},
        [
            (phase, median([s[phase.name] for _, s, _ in rows if phase.name in s] or [0]))
            for phase in phases
        ],
        files,
        1 - needed / files if files else None,
        sum(workload.values(), Counter()),
        workload,
        sorted((row for row in by_partner if row[1]), key=lambda row: -row[1])[:_PARTNERS_SHOWN],
    )


def _finished(cards: list[tuple[dict[str, float], str]]) -> Finished:
    if not cards:
        return Finished(0, None, None)
    on_time = sum(standing == Standing.ON_TIME for _, standing in cards) / len(cards)
    return Finished(len(cards), median(sum(spent.values()) for spent, _ in cards), on_time)


def _workload(cards: QuerySet[Delivery], now: datetime) -> dict[str, Counter[str]]:
    counts = (
        cards.exclude(state__in=CLOSED)
        .values_list("owner__name")
        .annotate(
            every=Count("id"),
            waiting=Count("id", filter=Q(state=DeliveryState.WAITING)),
            at_risk=Count("id", filter=with_standing(Standing.AT_RISK, now)),
            late=Count("id", filter=with_standing(Standing.LATE, now)),
        )
    )
    return {
        name or "": Counter(
            on_time=every - waiting - at_risk - late, waiting=waiting, at_risk=at_risk, late=late
        )
        for name, every, waiting, at_risk, late in counts.order_by("-every")
    }


def _files_by_partner(cards: QuerySet[Delivery]) -> list[tuple[str, int, int]]:
    stops = LoggedEvent.objects.filter(
        file=OuterRef("pk"), name__in=[Event.HOLD, Event.FAIL, Event.REFUSE]
    )
    files = File.objects.filter(delivery__in=cards).exclude(state=FileState.DUPLICATE)
    rows = files.values_list("delivery__partner__name", "delivery__partner__slug").annotate(
        needed=Count("id", filter=Q(Exists(stops))), every=Count("id")
    )
    return [(name or slug, needed, every) for name, slug, needed, every in rows]
