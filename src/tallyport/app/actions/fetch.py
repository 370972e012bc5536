"""Fetching a source: what is new becomes a delivery, and what has left is noted."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime, timedelta

import structlog
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.pack_loader import PackSource
from tallyport.adapters.sources.port import Item
from tallyport.app.actions.receive import Receipt, receive
from tallyport.app.actions.source_items import note_visit
from tallyport.app.actions.timetable import next_fetch
from tallyport.app.actions.visit import Visit, connect, visit_source
from tallyport.app.store.alerts import backoff, clear_alert, raise_alert
from tallyport.app.store.locks import locked
from tallyport.app.store.models import Source, SourceItem
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.access import Right
from tallyport.core.problems import RefusedError

log = structlog.get_logger(__name__)

_UNREADY_PAUSE = timedelta(minutes=10)


@dataclass(slots=True)
class Fetched:
    source: Source
    visit: Visit
    receipts: list[Receipt] = field(default_factory=list)


def active_sources() -> QuerySet[Source]:
    return Source.objects.filter(paused_at=None).select_related("partner")


def only_due(sources: QuerySet[Source], *, now: datetime) -> QuerySet[Source]:
    """However many runs were missed, one is due."""
    return sources.filter(Q(due_at=None) | Q(due_at__lte=now))


def ask_for_fetch(source: Source, *, work: Work) -> None:
    work.access.require(Right.UPLOAD, source.partner_id)
    if source.paused_at:
        raise RefusedError("paused", _("This source is paused. An admin can resume it."))
    Source.objects.filter(pk=source.pk).update(due_at=work.clock())


def try_source(source: Source) -> list[Item]:
    """Its listing, or a `RemoteError`. The source need not have been saved."""
    with connect(source) as client:
        return client.listing()


def accept_shorter_listing(source: Source, *, work: Work) -> None:
    """A person's word that the missing items are really gone."""
    work.access.require(Right.MANAGE, source.partner_id)
    with partner_transaction(source.partner_id):
        source.items.filter(state=SourceItem.State.MISSING).update(state=SourceItem.State.LEFT)
        Source.objects.filter(pk=source.pk).update(missing=0)
        if Source.objects.filter(pk=source.pk, failures=0).exists():
            clear_alert(source.ref, now=work.clock())
    log.info("accept_shorter_listing", subject=source.ref, actor=work.actor)


def fetch(source: Source, *, work: Work) -> Fetched:
    """It waits for a fetch of the same source that is under way, and then finds little to do."""
    work.access.require(Right.UPLOAD, source.partner_id)
    with locked(f"source-{source.pk}"):
        fetched = Fetched(source, visit_source(source))
        with partner_transaction(source.partner_id):
            current = Source.objects.filter(pk=source.pk).first()
            # Otherwise it was removed, or pointed elsewhere, meanwhile.
            if current and (current.settings, current.pack) == (source.settings, source.pack):
                _take_in(fetched, work=work)
                _note_outcome(fetched, current, work=work)
    return fetched


def _take_in(fetched: Fetched, *, work: Work) -> None:
    source = fetched.source
    if arrivals := note_visit(source, fetched.visit):
        pack = PackSource(source.pack, source.pack_text)
        fetched.receipts = receive(
            arrivals, partner=source.partner.slug, country=None, pack=pack, as_of=None, work=work
        )


def _note_outcome(fetched: Fetched, current: Source, *, work: Work) -> None:
    source, visit, now = fetched.source, fetched.visit, work.clock()
    was_asked_again = current.due_at != source.due_at and current.due_at and current.due_at <= now
    source.missing = source.items.filter(state=SourceItem.State.MISSING).count()
    source.failures = current.failures + 1 if visit.errors else 0
    source.due_at = next_fetch(source, after=now)
    if visit.errors:
        pause = backoff(source.failures, asked=visit.errors[0].retry_after)
        source.due_at = min(source.due_at, now + pause)
    else:
        source.worked_at = now
        if visit.unready:
            source.due_at = min(source.due_at, now + _UNREADY_PAUSE)
    if was_asked_again:
        source.due_at = now
    source.save(update_fields=["missing", "failures", "due_at", "worked_at"])

    if message := trouble(fetched):
        raise_alert(
            source.ref,
            title=f"{source.partner.title}: {source.name}",
            message=message,
            path=f"/manage/sources/{source.pk}/",
            partner_id=source.partner_id,
            now=now,
        )
        log.warning("fetch_trouble", subject=source.ref, reason=message)
    else:
        clear_alert(source.ref, now=now)
    if visit.taken:
        log.info("fetch", subject=source.ref, downloaded=len(visit.taken), actor=work.actor)


def trouble(fetched: Fetched) -> str:
    errors: list[RemoteError] = fetched.visit.errors
    sentences = [str(error) for error in errors[:1]]
    if errors[1:]:
        sentences.append(f"Other files that could not be fetched: {len(errors) - 1}.")
    if missing := fetched.source.missing:
        sentences.append(
            f"The listing lacks {missing} of the files that it had, so nothing was withdrawn. "
            "If they are really gone, confirm it."
        )
    return " ".join(sentences)
