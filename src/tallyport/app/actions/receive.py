"""Taking files in: new ones make a delivery, and those seen before are recognised."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.db import transaction

from tallyport.adapters.pack_loader import PackSource
from tallyport.adapters.readers.pool import READER_VERSION
from tallyport.app.actions.custody import taking_custody
from tallyport.app.actions.gather import Arrival
from tallyport.app.actions.retry import retry
from tallyport.app.stages.documents import rules_for
from tallyport.app.stages.leavers import put_back
from tallyport.app.stages.progress import file_problem, move_file, update_delivery
from tallyport.app.stages.tables.editions import carry_on_without
from tallyport.app.stages.versions import newer_than
from tallyport.app.store.lookups import pack_of, versions_of
from tallyport.app.store.models import Delivery, File, Partner, Share
from tallyport.app.store.news import tell_worker
from tallyport.app.store.transitions import Work, begin, move
from tallyport.core.states import (
    FINISHED,
    IN_PROGRESS,
    DeliveryState,
    Event,
    FileState,
    VersionState,
)

_AWAITED_FOR = timedelta(minutes=2)
"""After that even a person's upload takes turns, so that a huge one starves nobody."""


@dataclass(frozen=True, slots=True)
class Receipt:
    name: str
    file: File
    duplicate_of: File | None = None


def receive(
    arrivals: Sequence[Arrival],
    *,
    partner: str,
    country: str | None,
    pack: PackSource,
    as_of: date | None,
    card: Delivery | None = None,
    is_awaited: bool = False,
    work: Work,
) -> list[Receipt]:
    """New files go on `card`, or else on one that waits for them, or else on a new one."""
    with taking_custody(arrivals, partner) as sender:
        if country:
            Partner.objects.filter(pk=sender.pk).update(country=country)
        delivery = (
            card
            or _awaiting(sender, pack, as_of)
            or Delivery(
                state=DeliveryState.EXPECTED,
                partner=sender,
                pack=pack.name,
                pack_text=pack.text,
                as_of=as_of,
            )
        )
        intake = _Intake(delivery, hashes={arrival.sha256 for arrival in arrivals}, work=work)
        receipts = [intake.take(arrival) for arrival in arrivals]
        if intake.has_added:
            update_delivery(delivery.pk, work=work)
        if is_awaited:
            cards = Delivery.objects.filter(pk__in={one.file.delivery_id for one in receipts})
            cards.update(awaited_until=work.clock() + _AWAITED_FOR)
        transaction.on_commit(tell_worker)
    return receipts


def _awaiting(sender: Partner, pack: PackSource, as_of: date | None) -> Delivery | None:
    waiting = [DeliveryState.EXPECTED, DeliveryState.WAITING]
    cards = sender.deliveries.filter(pack=pack.name, pack_text=pack.text, state__in=waiting)
    empty = cards.filter(files=None, as_of=None).order_by("id").first()
    if empty:
        empty.as_of = as_of
    return cards.filter(as_of=as_of).order_by("id").first() or empty


class _Intake:
    """The delivery is saved only when something in it is new."""

    def __init__(self, delivery: Delivery, *, hashes: set[str], work: Work) -> None:
        self._delivery, self._hashes, self._work = delivery, hashes, work
        earlier = File.objects.filter(
            delivery__partner=delivery.partner,
            delivery__pack=delivery.pack,
            delivery__as_of=delivery.as_of,
        )
        self._known: dict[str, list[File]] = defaultdict(list)
        rows = earlier.select_related("delivery__partner", "reading").defer("page_draft")
        for file in rows.order_by("id").iterator():
            if file.sha256 in hashes:
                self._known[file.sha256].append(file)
        moving = earlier.filter(state__in=IN_PROGRESS)
        self._unfinished = set(moving.values_list("delivery", flat=True))
        self._reported: set[int] = set()
        self._sending = (File.objects.order_by("id").values_list("id", flat=True).last() or 0) + 1
        self.has_added = False

    def take(self, arrival: Arrival) -> Receipt:
        receipt = self._take(arrival)
        if not receipt.duplicate_of:
            self._reported.add(receipt.file.pk)
        return receipt

    def _take(self, arrival: Arrival) -> Receipt:
        same = self._known[arrival.sha256]
        namesake = next((file for file in reversed(same) if file.name == arrival.name), None)
        usable = [f for f in same if f.state not in (FileState.DUPLICATE, FileState.REFUSED)]
        if not usable and namesake:
            return Receipt(arrival.name, namesake, namesake.duplicate_of)
        if not usable or self._was_replaced(usable[-1]):
            return Receipt(arrival.name, self._add(arrival))
        original = usable[-1]
        if original.pk not in self._reported:
            resumed = original is namesake and original.delivery_id in self._unfinished
            if self._send_round_again(original) or resumed:
                return Receipt(arrival.name, original)
        return Receipt(arrival.name, namesake or self._add(arrival, copy_of=original), original)

    def _was_replaced(self, file: File) -> bool:
        """Not by something that is being sent again too: a folder may hold both issues."""
        if file.replaced_by:
            return file.replaced_by.sha256 not in self._hashes
        shares = Share.objects.filter(edition__state=VersionState.PUBLISHED)
        if file.table_id and (share := shares.filter(table__file=file).first()) and share.without:
            later = shares.filter(edition=share.edition_id, id__gt=share.pk)
            return self._hashes.isdisjoint(later.values_list("table__file__sha256", flat=True))
        for version in versions_of(file).filter(state=VersionState.SUPERSEDED):
            newer = version.record.versions.filter(newer_than(version)).exclude(
                state__in=[VersionState.SUPERSEDED, VersionState.NEEDS_REVIEW]
            )
            hashes = newer.values_list("document__first_file__sha256", flat=True)
            if self._hashes.isdisjoint(hashes):
                return True
        return False

    def _send_round_again(self, file: File) -> bool:
        if file.state == FileState.FAILED:
            retry(file, work=self._work)
            return True
        read_by = file.reading.reader_version if file.reading else None
        if file.state in FINISHED and (read_by, file.rules) != (
            str(READER_VERSION),
            rules_for(file),
        ):
            reason = "the reader, the pack or the partner's country has changed"
            move_file(file, Event.REOPEN, work=self._work, reason=reason)
            return True
        return put_back(file, sent=self._hashes, work=self._work)

    def _add(self, arrival: Arrival, *, copy_of: File | None = None) -> File:
        if not copy_of and not self.has_added:
            self.has_added = True
            if self._delivery.pk:
                self._delivery.save(update_fields=["as_of"])
            else:
                begin(self._delivery, Event.RECEIVE, work=self._work)
        file = File(
            state=FileState.RECEIVED,
            delivery=copy_of.delivery if copy_of and not self.has_added else self._delivery,
            sending=self._sending,
            name=arrival.name,
            origin=arrival.origin,
            sha256=arrival.sha256,
            size=arrival.size,
        )
        begin(file, Event.RECEIVE, work=self._work)
        if copy_of:
            reason = f"the same bytes as {copy_of.ref}"
            move(file, Event.SKIP, work=self._work, reason=reason, duplicate_of=copy_of)
        elif refusal := arrival.refusal:
            problem = file_problem(refusal.code, refusal.message)
            move(file, Event.REFUSE, work=self._work, reason=refusal.message, problem=problem)
        elif self._delivery.as_of:
            self._replace_undated(file)
        self._known[file.sha256].append(file)
        return file

    def _replace_undated(self, file: File) -> None:
        """Sending it again with its date answers the question that the first copy is held for."""
        undated = File.objects.filter(
            sha256=file.sha256,
            state=FileState.NEEDS_REVIEW,
            table__dataset__partner=self._delivery.partner,
            table__dataset__pack=self._delivery.pack,
            table__dataset__as_of=None,
        )
        for old in undated:
            if old.table and pack_of(old).schema.dated:
                reason = f"replaced by {file.ref}"
                move_file(old, Event.FIND_NOTHING, work=self._work, reason=reason, replaced_by=file)
                carry_on_without(old.table.dataset, old, work=self._work, reason=reason)
