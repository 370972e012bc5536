"""Working through one destination's outbox, and saying how that went."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime

import structlog
from django.db.models import QuerySet
from django.db.models.functions import Length

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.destinations import DESTINATIONS, open_destination
from tallyport.adapters.destinations.port import (
    DestinationClient,
    GoneError,
    ParcelError,
    RemovedThereError,
)
from tallyport.app.outbox.attempt import Attempt
from tallyport.app.outbox.shape import Shape
from tallyport.app.store.alerts import backoff, clear_alert, raise_alert
from tallyport.app.store.credentials import allowed_hosts, settings_of
from tallyport.app.store.models import Destination, Dispatch
from tallyport.app.store.outages import raise_if_outage
from tallyport.app.store.transitions import Work

log = structlog.get_logger(__name__)
_UNEXPECTED = "Sending failed unexpectedly. The log has the details."


def connect(destination: Destination) -> AbstractContextManager[DestinationClient]:
    settings = settings_of(destination, DESTINATIONS)
    return open_destination(destination.kind, settings, allowed_hosts=allowed_hosts())


def dispatches_of(destination: Destination) -> QuerySet[Dispatch]:
    return Dispatch.objects.filter(copy__destination=destination)


def due(destination: Destination, *, now: datetime) -> QuerySet[Dispatch]:
    """What has failed goes last, so that it holds up nothing; a removal goes first."""
    if destination.paused_at or (destination.due_at and destination.due_at > now):
        return Dispatch.objects.none()
    found = dispatches_of(destination).filter(state__in=Dispatch.OPEN)
    was_just_set_up = destination.due_at and not destination.failures
    if not was_just_set_up:
        found = found.filter(due_at__lte=now)
    return found.order_by("attempts", Length("fingerprint"), "id")


def send_due(
    destination: Destination, *, shape: Shape, is_late: Callable[[], bool], work: Work
) -> None:
    row = Destination.objects.filter(pk=destination.pk)
    try:
        if ids := list(due(destination, now=work.clock()).values_list("id", flat=True)):
            with connect(destination) as client:
                for pk in ids:
                    if is_late() or not _is_unchanged(destination):
                        break
                    _send(pk, client, destination, shape=shape, work=work)
            if _is_unchanged(destination):
                row.update(failures=0, due_at=None)
        elif destination.failures and _has_open(destination):
            return
    except Exception as error:
        _hold_back(destination, _as_remote(error, destination), now=work.clock())
        return
    if _is_unchanged(destination):
        _review_alert(destination, now=work.clock())


def _send(
    pk: int, client: DestinationClient, destination: Destination, *, shape: Shape, work: Work
) -> None:
    waiting = Dispatch.objects.filter(pk=pk, state__in=Dispatch.OPEN)
    if not (dispatch := waiting.select_related("copy__destination").first()):
        return
    attempt = Attempt(dispatch)
    try:
        if not (parcel := attempt.begin(shape)):
            return
        client.send(parcel, attempt, now=work.clock())
    except RemovedThereError as error:
        attempt.met_removal(error, now=work.clock())
    except Exception as error:
        failure = _as_remote(error, destination)
        attempt.failed(failure, now=work.clock())
        if not isinstance(failure, ParcelError):
            raise
        log.warning("dispatch refused", destination=destination.ref, id=pk, cause=str(failure))
    else:
        attempt.succeeded(now=work.clock())
        Destination.objects.filter(pk=destination.pk).update(worked_at=work.clock())
        log.info(
            "dispatch sent", destination=destination.ref, id=pk, record=dispatch.copy.record_id
        )


def _is_unchanged(destination: Destination) -> bool:
    """Whether nobody has paused, edited or deleted it since sending began."""
    row = Destination.objects.filter(pk=destination.pk, paused_at=None)
    stored = row.values_list("settings", "credentials").first()
    return stored == (destination.settings, destination.credentials)


def _has_open(destination: Destination) -> bool:
    return dispatches_of(destination).filter(state__in=Dispatch.OPEN).exists()


def _as_remote(error: Exception, destination: Destination) -> RemoteError:
    if isinstance(error, RemoteError):
        return error
    raise_if_outage(error)
    log.error("sending crashed", destination=destination.ref, exc_info=error)
    return ParcelError(_UNEXPECTED)


def _hold_back(destination: Destination, error: RemoteError, *, now: datetime) -> None:
    log.warning("destination failed", destination=destination.ref, cause=str(error))
    if not _is_unchanged(destination):
        return
    failures = destination.failures + 1
    row = Destination.objects.filter(pk=destination.pk)
    if isinstance(error, GoneError):
        row.update(failures=failures, paused_at=now)
    else:
        row.update(failures=failures, due_at=now + backoff(failures, asked=error.retry_after))
    _alert(destination, str(error), now=now)


def _review_alert(destination: Destination, *, now: datetime) -> None:
    failed = dispatches_of(destination).filter(state=Dispatch.State.FAILED)
    if latest := failed.order_by("changed_at", "id").last():
        _alert(destination, latest.message, now=now)
    else:
        Destination.objects.filter(pk=destination.pk).update(failures=0, due_at=None)
        clear_alert(destination.ref, now=now)


def _alert(destination: Destination, message: str, *, now: datetime) -> None:
    path = f"/manage/destinations/{destination.pk}/"
    raise_alert(destination.ref, title=destination.name, message=message, path=path, now=now)
