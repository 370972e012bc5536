"""Changing a state: a conditional update and an event, in one transaction."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import Any

import structlog
from django.db import transaction

from tallyport.app.store.models import LoggedEvent, Partner, Stateful
from tallyport.core.access import EVERYTHING, Access
from tallyport.core.errors import TransitionError
from tallyport.core.states import Event

log = structlog.get_logger(__name__)

ERASED = "The partner has been erased meanwhile."


class Work:
    """One piece of work by a stage or a person, timed from when it is made."""

    def __init__(
        self, actor: str, *, clock: Callable[[], datetime], access: Access = EVERYTHING
    ) -> None:
        self.access = access
        self.actor = actor
        self.clock = clock
        self.started = clock()


@contextmanager
def partner_transaction(partner_id: int) -> Iterator[None]:
    """One writer at a time for a partner's files and records, as SQLite has for everything."""
    with transaction.atomic():
        if not Partner.objects.select_for_update().filter(pk=partner_id).values_list("pk"):
            raise TransitionError(ERASED)
        yield


def begin(subject: Stateful, event: Event, *, work: Work, reason: str = "") -> None:
    """Save a new subject with its first event."""
    with transaction.atomic(savepoint=False):
        subject.revision = 1
        subject.save()
        _record(subject, event, work=work, reason=reason)


def move(subject: Stateful, event: Event, *, work: Work, reason: str = "", **changes: Any) -> None:
    """Raises TransitionError if the event is not allowed, or if someone else moved first."""
    changes["state"] = subject.machine.after(subject.state, event)
    note(subject, event, work=work, reason=reason, **changes)


def note(subject: Stateful, event: str, *, work: Work, reason: str = "", **changes: Any) -> None:
    """Log a change. Alone, it is for those that leave the state as it is."""
    changes["revision"] = subject.revision + 1
    unchanged = type(subject)._default_manager.filter(pk=subject.pk, revision=subject.revision)
    with transaction.atomic(savepoint=False):
        if not unchanged.update(**changes):
            raise TransitionError(f"{subject.ref} was changed meanwhile. Look at it again.")
        for name, value in changes.items():
            setattr(subject, name, value)
        _record(subject, event, work=work, reason=reason)


def _record(subject: Stateful, event: str, *, work: Work, reason: str) -> None:
    now = work.clock()
    facts: dict[str, Any] = {
        "state": subject.state,
        "actor": work.actor,
        "reason": reason,
        "seconds": round((now - work.started).total_seconds(), 3),
    }
    about = {subject.machine.noun: subject, "phase": getattr(subject, "phase", "")}
    LoggedEvent.objects.create(number=subject.revision, name=event, at=now, **facts, **about)
    transaction.on_commit(partial(log.info, str(event), subject=subject.ref, **facts))
