"""Removing, once a day, what has been out of use for longer than the retention period."""

from __future__ import annotations

from collections import Counter, defaultdict
from datetime import datetime, timedelta

import structlog
from django.db.models import CharField, Exists, Max, OuterRef, Value
from django.db.models.functions import Cast, Concat

from tallyport.app.store import models
from tallyport.app.store.locks import locked
from tallyport.app.store.office_day import office_day
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.app.upkeep.census import UPKEEP
from tallyport.app.upkeep.erasing.expiry import old_files, removal_of
from tallyport.app.upkeep.erasing.removal import Removal
from tallyport.app.upkeep.erasing.traces import clear_shared_traces, clear_traces_here
from tallyport.core.states import CLOSED

log = structlog.get_logger(__name__)


def retention_days() -> int | None:
    return models.Retention.objects.values_list("days", flat=True).first()


def apply_retention(work: Work, *, again: bool = False) -> Counter[str]:
    """How many of each kind went. A day's pass that was stopped is made again."""
    today, gone = office_day(work.clock()), Counter[str]()
    due = models.Retention.objects.exclude(days=None)
    due = due if again else due.exclude(applied_on=today)
    if not due.exists():
        return gone
    with locked(UPKEEP):
        if days := due.values_list("days", flat=True).first():
            before = work.clock() - timedelta(days=days)
            for partner_id in list(models.Partner.objects.values_list("pk", flat=True)):
                gone["files"] += _remove_files(partner_id, before=before)
                gone["cards"] += _remove_cards(partner_id, before=before)
            gone["model_calls"] = _remove_calls(before)
            gone["digests"] = _remove_digests(before)
            models.Alert.objects.filter(cleared_at__lt=before).delete()
            clear_shared_traces()
            due.filter(days=days).update(applied_on=today, applied_before=before)
            log.info("retention", days=days, **gone)
    clear_traces_here()
    return gone


def _remove_files(partner_id: int, *, before: datetime) -> int:
    items = models.SourceItem.objects.filter(source__partner=partner_id)
    listed = items.exclude(state=models.SourceItem.State.GONE).values_list("hashes", flat=True)
    at_sources = {sha256 for hashes in listed for sha256 in hashes}
    archives = defaultdict(list)
    for archive in models.Archive.objects.filter(partner=partner_id):
        for sha256 in archive.members:
            archives[sha256].append(archive.pk)
    files, count = old_files(partner_id, before=before), 0
    own = models.File.objects.filter(delivery__partner=partner_id)
    for file_id in list(files.order_by("pk").values_list("pk", flat=True)):
        with partner_transaction(partner_id):
            if not files.filter(pk=file_id).exists():
                continue
            if removal := removal_of(file_id, before=before, at_sources=at_sources):
                others = own.exclude(pk__in=removal.ids[models.File])
                for sha256 in removal.values(models.File, "sha256"):
                    if not others.filter(sha256=sha256).exists():
                        removal.add(models.Archive, archives[sha256])
                removal.carry_out()
                count += len(removal.ids[models.File])
    kept = set(own.values_list("sha256", flat=True))
    for item in items.filter(state=models.SourceItem.State.GONE):
        if kept.isdisjoint(item.hashes):
            item.delete()
    return count


def _remove_cards(partner_id: int, *, before: datetime) -> int:
    card = OuterRef("pk")
    empty = models.Delivery.objects.filter(
        partner=partner_id, state__in=CLOSED, files=None
    ).exclude(
        Exists(models.LoggedEvent.objects.filter(delivery=card, at__gte=before))
        | Exists(models.Comment.objects.filter(delivery=card, at__gte=before))
    )
    with partner_transaction(partner_id):
        removal = Removal()
        removal.add(models.Delivery, empty.values_list("pk", flat=True))
        removal.carry_out()
    return len(removal.ids[models.Delivery])


def _remove_calls(before: datetime) -> int:
    """An answer about a file that stays is what its values rest on when it is read again."""
    ref = Concat(Value(f"{models.File.prefix}_"), Cast("pk", CharField()))
    files = models.File.objects.values_list(ref)
    return models.ModelCall.objects.filter(at__lt=before).exclude(subject__in=files).delete()[0]


def _remove_digests(before: datetime) -> int:
    """A team's next digest goes on from its last, so that one only loses its content."""
    made = models.Digest.objects.exclude(made_at=None)
    last = made.order_by().values("team_number").annotate(last=Max("pk")).values("last")
    old = made.filter(made_at__lt=before)
    count = old.exclude(pk__in=last).delete()[1].get(models.Digest._meta.label, 0)
    return count + old.exclude(content={}).update(content={})
