"""Erasing a partner, in steps that each follow from what is stored."""

from __future__ import annotations

from django.db.models import QuerySet

from tallyport.app.actions.outbox import deliver
from tallyport.app.features.catalogue.offers import update_offers
from tallyport.app.stages.second_reader.postponed import review_alert
from tallyport.app.stages.versions import retire
from tallyport.app.store.locks import locked
from tallyport.app.store.models import Copy, Destination, Erasure, Listing, Partner, Version
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.app.upkeep.census import UPKEEP
from tallyport.app.upkeep.erasing.mentions import MENTIONS
from tallyport.app.upkeep.erasing.removal import Removal
from tallyport.app.upkeep.erasing.traces import clear_shared_traces, clear_traces_here
from tallyport.core.changes import Cause
from tallyport.core.states import Event, VersionState


def unfinished_erasures() -> QuerySet[Erasure]:
    return Erasure.objects.filter(done_at=None)


def go_on_erasing(work: Work) -> None:
    if not unfinished_erasures().exists():
        return
    for partner in Partner.objects.filter(erasure__isnull=False):
        if destinations_to_wait_for(partner):
            deliver(work)
            break
    with locked(UPKEEP):
        for partner in Partner.objects.filter(erasure__isnull=False):
            _remove_rows(partner, work=work)
        if ids := list(unfinished_erasures().filter(partner=None).values_list("pk", flat=True)):
            clear_shared_traces()
            Erasure.objects.filter(pk__in=ids).update(done_at=work.clock())
    clear_traces_here()


def destinations_to_wait_for(partner: Partner) -> list[Destination]:
    if Erasure.objects.filter(partner=partner, abandons_copies=True).exists():
        return []
    out = Copy.objects.filter(record__partner=partner).exclude(planned="", received="")
    return list(Destination.objects.filter(pk__in=out.values("destination")))


def take_down(partner: Partner, *, work: Work) -> None:
    out = Version.objects.filter(record__partner=partner, state=VersionState.PUBLISHED)
    for version in out.select_related("record").defer("draft", "evidence", "proofs"):
        retire(version, Event.WITHDRAW, work=work, reason="its partner is erased", cause=Cause.NEWS)
    listed = Listing.objects.filter(record__partner=partner, version__isnull=False)
    update_offers(list(listed.values_list("record", flat=True)), now=work.clock())


def _remove_rows(partner: Partner, *, work: Work) -> None:
    with partner_transaction(partner.pk):
        # A file that was on its way may have been published since.
        take_down(partner, work=work)
        if destinations_to_wait_for(partner):
            return
        removal = Removal()
        removal.add(Partner, [partner.pk])
        for forget in MENTIONS.values():
            forget(partner)
        removal.carry_out()
        review_alert(now=work.clock())
