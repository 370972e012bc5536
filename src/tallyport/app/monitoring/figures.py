"""The present state of the work. Every query reads only what is open, never the history."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Min, OuterRef, Subquery

from tallyport.app.queue.due import NEXT_STAGE
from tallyport.app.store.models import (
    Alert,
    Destination,
    Dispatch,
    File,
    LoggedEvent,
    Night,
    WorkerBeat,
)
from tallyport.core.states import FileState


@dataclass(frozen=True, slots=True)
class Backlog:
    count: int
    oldest_seconds: float

    @classmethod
    def of(cls, count: int = 0, since: datetime | None = None, *, now: datetime) -> Backlog:
        return cls(count, round(max((now - (since or now)).total_seconds(), 0), 3))


@dataclass(frozen=True, slots=True)
class Figures:
    queue: dict[str, Backlog]
    """By stage."""
    held: Backlog
    failed: Backlog
    outbox: dict[str, Backlog]
    """By the id of each destination that is not paused."""
    alerts: int
    workers: int
    last_successful_night: datetime | None


def present_figures(now: datetime) -> Figures:
    files = _files([*NEXT_STAGE, FileState.NEEDS_REVIEW, FileState.FAILED], now)
    return Figures(
        queue={str(stage): files[state] for state, stage in NEXT_STAGE.items()},
        held=files[FileState.NEEDS_REVIEW],
        failed=files[FileState.FAILED],
        outbox=_outbox(now),
        alerts=Alert.objects.filter(cleared_at=None).count(),
        workers=WorkerBeat.objects.live().count(),
        last_successful_night=(
            Night.objects.order_by("-day").values_list("finished_at", flat=True).first()
        ),
    )


def _files(states: list[str], now: datetime) -> dict[str, Backlog]:
    latest = LoggedEvent.objects.filter(file=OuterRef("pk"), number=OuterRef("revision"))
    rows = File.objects.filter(state__in=states).values_list("state")
    since = Min(Subquery(latest.order_by().values("at")))
    found = {state: rest for state, *rest in rows.annotate(count=Count("pk"), since=since)}
    return {state: Backlog.of(*found.get(state, ()), now=now) for state in states}


def _outbox(now: datetime) -> dict[str, Backlog]:
    rows = Dispatch.objects.filter(state__in=Dispatch.OPEN).values_list("copy__destination")
    found = {pk: rest for pk, *rest in rows.annotate(Count("pk"), Min("made_at"))}
    return {
        destination.ref: Backlog.of(*found.get(destination.pk, ()), now=now)
        for destination in Destination.objects.filter(paused_at=None).only("pk")
    }
