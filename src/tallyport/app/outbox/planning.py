"""Comparing the listings with what a destination last got, and entering the differences.

A record has one open dispatch at most. It brings the whole listing, so a newer one takes its
place, and nothing can arrive out of order.
"""

from __future__ import annotations

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from tallyport.adapters.destinations.port import Happening
from tallyport.app.store.models import Copy, Destination, Dispatch, Listing, Outbox
from tallyport.core.states import VersionState

KEPT_FOR = timedelta(days=30)
_BATCH = 500
_State = Dispatch.State


def sendable() -> QuerySet[Listing]:
    """Those that show nothing, or their record's published version. Others await a refresh."""
    is_published = Q(version=F("record__published"), version__state=VersionState.PUBLISHED)
    return Listing.objects.filter(Q(fingerprint="") | is_published)


def unplanned(destination: Destination) -> QuerySet[Listing]:
    copy = Copy.objects.filter(destination=destination, record=OuterRef("record"))
    planned = Coalesce(Subquery(copy.values("planned")), Value(""))
    return sendable().exclude(fingerprint=planned)


def has_setting(destination: Destination, setting: str) -> bool:
    return Outbox.objects.filter(destination=destination, setting=setting).exists()


def doubt_copies(destination: Destination, **also: datetime) -> None:
    """Has everything that should be there sent again."""
    shown = destination.copies.exclude(planned="")
    shown.update(planned=Copy.UNKNOWN, shown_at=None, **also)


def plan(destination: Destination, *, setting: str, now: datetime) -> None:
    if not has_setting(destination, setting):
        with transaction.atomic():
            doubt_copies(destination)
            Outbox.objects.update_or_create(destination=destination, defaults={"setting": setting})
    listings = unplanned(destination).order_by("record")
    wanted = list(listings.values_list("record", "fingerprint", "offer__title"))
    for start in range(0, len(wanted), _BATCH):
        with transaction.atomic():
            _enter(destination, wanted[start : start + _BATCH], now=now)
    if wanted:
        ended = (_State.SENT, _State.OVERTAKEN)
        old = Dispatch.objects.filter(state__in=ended, changed_at__lt=now - KEPT_FOR)
        old.filter(copy__destination=destination).delete()


def _enter(destination: Destination, wanted: list[tuple[int, str, str]], *, now: datetime) -> None:
    stored = destination.copies.filter(record__in=[record for record, *_ in wanted])
    known = {copy.record_id: copy for copy in stored}
    Dispatch.objects.filter(
        copy__in=known.values(), state__in=(*Dispatch.OPEN, _State.REMOVED_THERE)
    ).update(state=_State.OVERTAKEN, body="", message="", changed_at=now)
    copies = []
    for record, fingerprint, title in wanted:
        copy = known.get(record) or Copy(destination=destination, record_id=record)
        if copy.planned == Copy.UNKNOWN and copy.received:
            copy.received = Copy.UNKNOWN
        copy.planned, copy.title = fingerprint, str(title or copy.title)
        copies.append(copy)
    Copy.objects.bulk_create(copy for copy in copies if copy.record_id not in known)
    Copy.objects.bulk_update(known.values(), ["planned", "received", "title"])
    Dispatch.objects.bulk_create(
        Dispatch(
            copy=copy,
            happening=_happening(copy),
            fingerprint=copy.planned,
            made_at=now,
            due_at=now,
            changed_at=now,
        )
        for copy in copies
        if copy.planned != copy.received
    )


def _happening(copy: Copy) -> Happening:
    if not copy.planned:
        return Happening.REMOVED
    return Happening.UPDATED if copy.shown_at else Happening.PUBLISHED
