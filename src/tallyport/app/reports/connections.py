"""How sources and destinations stand, and the open alerts. Nothing here holds a setting."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Q, QuerySet

from tallyport.app.store.models import Alert, Connection, Source, SourceItem
from tallyport.app.store.reach import within_reach
from tallyport.core.access import Access
from tallyport.core.plain import Json


@dataclass(frozen=True, slots=True)
class Status:
    connection: Connection
    problem: str
    """The message of its open alert."""

    @property
    def state(self) -> str:
        row = self.connection
        if row.paused_at:
            return "paused"
        if row.failures:
            return "failing"
        if self.problem:
            return "needs_attention"
        return "working" if row.worked_at else "not_tried"

    def as_json(self) -> Json:
        row = self.connection
        facts: Json = {"id": row.ref, "kind": row.kind, "name": row.name, "state": self.state}
        if isinstance(row, Source):
            facts |= {"partner": row.partner.slug, "pack": row.pack}
            facts |= {"listed": getattr(row, "listed", 0), "missing": row.missing}
        return facts | {
            "worked_at": _moment(row.worked_at),
            "failures": row.failures,
            "due_at": None if row.paused_at else _moment(row.due_at),
            "problem": self.problem or None,
        }


def all_sources() -> QuerySet[Source]:
    listed = Count("items", filter=Q(items__state=SourceItem.State.LISTED))
    return Source.objects.select_related("partner").annotate(listed=listed).order_by("id")


def statuses(connections: Iterable[Connection]) -> list[Status]:
    problems = open_problems()
    return [Status(row, problems.get(row.ref, "")) for row in connections]


def open_problems() -> dict[str, str]:
    return dict(Alert.objects.filter(cleared_at=None).values_list("about", "message"))


def open_alerts(access: Access) -> QuerySet[Alert]:
    """One of no partner concerns the whole home, and is not for a person limited to some."""
    alerts = Alert.objects.filter(cleared_at=None).select_related("partner")
    return within_reach(access, alerts)


def alert_row(alert: Alert) -> Json:
    return {
        "about": alert.about,
        "partner": alert.partner.slug if alert.partner else None,
        "title": alert.title,
        "message": alert.message,
        "raised_at": _moment(alert.raised_at),
    }


def _moment(at: datetime | None) -> str | None:
    return at.isoformat(timespec="seconds") if at else None
