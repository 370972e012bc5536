"""Sending the listings to every destination, and what an admin can do about it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from threading import Thread

from django.db import connections, transaction
from django.db.models import Count, F
from django.utils import timezone

from tallyport.adapters.destinations import SHOW_ARTICLES
from tallyport.app.actions.managing import fingerprint, require_manager
from tallyport.app.outbox.planning import doubt_copies, has_setting, plan, unplanned
from tallyport.app.outbox.sending import connect, dispatches_of, due, send_due
from tallyport.app.outbox.shape import Shape
from tallyport.app.store.locks import BusyError, locked
from tallyport.app.store.models import Copy, Destination, Dispatch
from tallyport.app.store.outages import outage_in
from tallyport.app.store.transitions import Work

_SHOWN = 5


@dataclass(frozen=True, slots=True)
class OutboxSummary:
    sent: int
    """Records that the destination has in their current form."""
    waiting: int
    failed: int
    removed_there: int
    recent: list[Dispatch]
    """What went wrong first, then the latest of the rest."""


def deliver(work: Work, *, within: timedelta | None = None) -> None:
    """With `within`, nothing new is begun after that long, and the next call goes on."""
    until = work.clock() + within if within else None
    busy = [each for each in Destination.objects.all() if _needs_work(each, now=work.clock())]
    crashes: list[Exception] = []

    def serve(destination: Destination) -> None:
        try:
            _deliver_to(destination, until, work)
        except Exception as error:
            if outage_in(error) or Destination.objects.filter(pk=destination.pk).exists():
                crashes.append(error)

    def serve_apart(destination: Destination) -> None:
        try:
            serve(destination)
        finally:
            connections.close_all()

    # Side by side, so that a server that never answers delays no other.
    threads = [Thread(target=serve_apart, args=(each,), daemon=True) for each in busy[1:]]
    for thread in threads:
        thread.start()
    if busy:
        serve(busy[0])
    for thread in threads:
        thread.join()
    if crashes:
        raise crashes[0]


def try_destination(destination: Destination) -> str:
    """Publishes nothing. Raises a RemoteError that says what to put right."""
    with connect(destination) as client:
        return client.check(now=timezone.now())


def send_again(destination: Destination, *, work: Work, everything: bool = False) -> None:
    """Ends the wait of what failed. `everything` adds what was sent, or was removed there."""
    require_manager(work.access)
    now = work.clock()
    with transaction.atomic():
        Destination.objects.filter(pk=destination.pk).update(due_at=None)
        dispatches_of(destination).filter(state__in=Dispatch.OPEN).update(due_at=now)
        if everything:
            doubt_copies(destination, insisted_at=now)


def outbox_summary(destination: Destination) -> OutboxSummary:
    states, dispatches = Dispatch.State, dispatches_of(destination)
    counts = dict(dispatches.values_list("state").annotate(Count("id")))
    latest = dispatches.select_related("copy").defer("body").order_by("-changed_at", "-id")
    recent = [
        *latest.filter(state=states.FAILED)[:_SHOWN],
        *latest.filter(state=states.REMOVED_THERE)[:_SHOWN],
        *latest.filter(state__in=(states.WAITING, states.SENT))[:_SHOWN],
    ]
    settled = destination.copies.exclude(received__in=("", Copy.UNKNOWN))
    return OutboxSummary(
        sent=settled.filter(received=F("planned")).count(),
        waiting=counts.get(states.WAITING, 0) + unplanned(destination).count(),
        failed=counts.get(states.FAILED, 0),
        removed_there=counts.get(states.REMOVED_THERE, 0),
        recent=recent,
    )


def _shape_for(destination: Destination) -> tuple[Shape, str]:
    from tallyport.app.features.catalogue.outgoing import TourArticles, TourEvents

    shape = TourArticles() if destination.kind in SHOW_ARTICLES else TourEvents()
    return shape, fingerprint([destination.settings, shape.setting])


def _needs_work(destination: Destination, *, now: datetime) -> bool:
    return (
        due(destination, now=now).exists()
        or unplanned(destination).exists()
        or not has_setting(destination, _shape_for(destination)[1])
    )


def _deliver_to(destination: Destination, until: datetime | None, work: Work) -> None:
    def is_late() -> bool:
        return until is not None and work.clock() >= until

    # A lock ends with its process, so after a crash the next sender need not wait.
    with suppress(BusyError), locked(f"destination-{destination.pk}", wait=False):
        destination.refresh_from_db()
        shape, setting = _shape_for(destination)
        plan(destination, setting=setting, now=work.clock())
        send_due(destination, shape=shape, is_late=is_late, work=work)
