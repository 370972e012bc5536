"""Telling when a night's work has all been done, and keeping the time."""

from __future__ import annotations

from datetime import date, datetime

from django.db.models import Exists, OuterRef, QuerySet

from tallyport.app.actions.digests import is_at_work
from tallyport.app.outbox.planning import unplanned
from tallyport.app.store.models import (
    Alert,
    Destination,
    Digest,
    DigestMail,
    Dispatch,
    File,
    LoggedEvent,
    Night,
    Team,
)
from tallyport.app.store.office_day import office_day
from tallyport.app.store.transitions import Work
from tallyport.core.states import FileState


def watch_night(work: Work) -> None:
    """For a server, whose steps each go at their own pace: the first moment when all are done."""
    now = work.clock()
    if not lacking(now):
        Night.objects.get_or_create(day=office_day(now), defaults={"finished_at": now})


def close_night(work: Work) -> None:
    """After a whole pass. A watched folder is due again by then, which is no fault of the pass."""
    now = work.clock()
    if not _faults(office_day(now)):
        Night.objects.update_or_create(day=office_day(now), defaults={"finished_at": now})


def lacking(now: datetime) -> list[str]:
    """What keeps today's night from being a success."""
    if Night.objects.filter(day=office_day(now)).exists():
        return []
    digests = Digest.objects.filter(day=office_day(now))
    unfinished = {
        "digest_not_made": not digests.exists() or digests.filter(made_at=None).exists(),
        "line_at_work": is_at_work(Team(), now),
    }
    return [code for code, holds in unfinished.items() if holds] + _faults(office_day(now))


def _faults(day: date) -> list[str]:
    destinations = Destination.objects.filter(paused_at=None)
    unsent = Dispatch.objects.filter(state__in=Dispatch.OPEN, copy__destination__in=destinations)
    mails = DigestMail.objects.filter(state__in=(DigestMail.State.DUE, DigestMail.State.SENDING))
    faults = {
        "open_alert": Alert.objects.filter(cleared_at=None).exists(),
        "failed_file": _newly_failed(day).exists(),
        "outbox_not_empty": unsent.exists() or any(unplanned(d).exists() for d in destinations),
        "digest_not_mailed": mails.exists(),
    }
    return [code for code, holds in faults.items() if holds]


def _newly_failed(day: date) -> QuerySet[File]:
    """A file that an earlier day's digest told of has spoilt its own night, and no other."""
    failed = File.objects.filter(state=FileState.FAILED)
    made = Digest.objects.filter(day__lt=day, made_at__isnull=False).order_by("-made_at")
    if told_at := made.values_list("made_at", flat=True).first():
        later = LoggedEvent.objects.filter(file=OuterRef("pk"), at__gt=told_at)
        return failed.filter(Exists(later))
    return failed
