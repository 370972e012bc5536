"""One sender at a time for a destination, across processes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from uuid import uuid4

from django.db.models import Q

from tallyport.app.store.models import Destination, Outbox
from tallyport.app.store.transitions import Work

TERM = timedelta(minutes=10)
"""From the latest renewal. It is how long a destination waits after its sender crashed."""


class LeaseLostError(Exception):
    """Another process has taken over, or the destination was deleted."""


class Lease:
    def __init__(self, destination: Destination, work: Work) -> None:
        self._outbox = Outbox.objects.filter(destination=destination)
        self._key = uuid4()
        self._work = work

    def take(self) -> bool:
        now = self._work.clock()
        free = self._outbox.filter(Q(held_until=None) | Q(held_until__lte=now))
        return bool(free.update(holder=self._key, held_until=now + TERM))

    def renew(self) -> None:
        """Call it first in a transaction, and no other holder's writes can cross that one's."""
        if not self._outbox.filter(holder=self._key).update(held_until=self._work.clock() + TERM):
            raise LeaseLostError

    def give_up(self) -> None:
        self._outbox.filter(holder=self._key).update(holder=None, held_until=None)


@contextmanager
def leased(destination: Destination, *, work: Work) -> Iterator[Lease | None]:
    """Gives None if someone else holds it. Losing it ends the block."""
    Outbox.objects.get_or_create(destination=destination)
    lease = Lease(destination, work)
    if not lease.take():
        yield None
        return
    try:
        with suppress(LeaseLostError):
            yield lease
    finally:
        lease.give_up()
