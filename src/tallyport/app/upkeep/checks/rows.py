"""The database against itself. Each test is one query, so it sees one moment."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from django.db import connection
from django.db.models import Count, Exists, F, Max, OuterRef, Q

from tallyport.app.store import models
from tallyport.app.upkeep.checks.fault import Fault
from tallyport.core.states import PASSED

_STATEFUL = (models.Delivery, models.File, models.Version, models.Edition)


def check_database() -> Iterator[Fault]:
    """PostgreSQL checks its own pages, and never lets a reference dangle."""
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        for (said,) in cursor.execute("PRAGMA integrity_check(20)").fetchall():
            if said != "ok":
                yield Fault("database", "database", f"SQLite says: {said}. Restore a backup.")
        for table, pk, parent, _ in cursor.execute("PRAGMA foreign_key_check").fetchall():
            yield Fault("database", table, f"Row {pk} names a row of {parent} that is not there.")


def check_states(counts: Counter[str]) -> Iterator[Fault]:
    for kind in _STATEFUL:
        noun, subjects = kind.machine.noun, kind._default_manager
        counts["states"] += subjects.count()
        latest = models.LoggedEvent.objects.filter(
            **{noun: OuterRef("pk")}, number=OuterRef("revision"), state=OuterRef("state")
        )
        for pk, state in subjects.filter(~Exists(latest)).values_list("pk", "state"):
            message = f"It is {state}, but its latest event does not say so."
            yield Fault("state", f"{kind.prefix}_{pk}", message)
        logged = subjects.values("pk", "revision").annotate(
            count=Count("events"), last=Max("events__number")
        )
        for one in logged.exclude(count=F("revision"), last=F("revision")):
            message = f"It has had {one['revision']} events, but the log holds {one['count']}."
            yield Fault("events", f"{kind.prefix}_{one['pk']}", message)


def check_pointers() -> Iterator[Fault]:
    for kind, issues, owner in (
        (models.Record, models.Version, "record"),
        (models.Dataset, models.Edition, "dataset"),
    ):
        passed = issues._default_manager.filter(**{owner: OuterRef("pk")}, state__in=PASSED)
        points_amiss = Q(~Exists(passed.filter(pk=OuterRef("published"))), published__isnull=False)
        wrong = kind._default_manager.filter(points_amiss | Q(Exists(passed), published=None))
        for pk in wrong.values_list("pk", flat=True):
            message = f"It does not point to its published {issues.machine.noun}."
            yield Fault("pointer", f"{kind.prefix}_{pk}", message)
