"""The worker and the schedule, for as long as a server runs."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from typing import Self

import structlog
from django.db import close_old_connections, connection

from tallyport.adapters.readers.pool import Readers
from tallyport.adapters.readers.sharing import shared_readers
from tallyport.app.store.agreement import require_agreement
from tallyport.app.store.locks import BusyError, locked
from tallyport.app.store.migrating import require_known_schema
from tallyport.app.store.news import tell_worker
from tallyport.app.store.sessions import MisfitError, is_outage, release_connection

log = structlog.get_logger(__name__)

Chore = Callable[[], object]

_PAUSE_SECONDS = 1.0
_TICK_SECONDS = 20.0
_GRACE_SECONDS = 7.0
"""For work in flight at a stop. Docker kills a process ten seconds after asking it to stop."""


class Service:
    def __init__(
        self,
        *chores: Chore,
        eager: Sequence[Chore] = (),
        local: Sequence[Chore] = (),
        works: bool = True,
        warm_up: Callable[[Readers], object] = bool,
    ) -> None:
        """Each is done again and again on a thread of its own; the `eager` with little pause.

        Of all the processes on a database, one at a time does them. Every one does the `local`.
        """
        self.misfit: MisfitError | None = None
        """Why this process must stop."""
        self._stopping, self._leading = threading.Event(), threading.Event()
        self._deadline, self._warm_up = math.inf, warm_up
        rounds = [partial(_then_rest, chore) for chore in chores]
        tasks: list[tuple[Chore, float]] = [(_check_fit, _PAUSE_SECONDS)]
        tasks += [(partial(_then_rest, chore), _TICK_SECONDS) for chore in local]
        if works:
            tasks += [(self._work, _PAUSE_SECONDS), (self._lead, _PAUSE_SECONDS)]
        tasks += [(partial(self._if_leading, chore), _PAUSE_SECONDS) for chore in eager]
        tasks += [(partial(self._if_leading, rested), _TICK_SECONDS) for rested in rounds]
        self._threads = [threading.Thread(target=self._keep, args=t, daemon=True) for t in tasks]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, interruption: object, *_: object) -> None:
        # After Ctrl-C nobody waits for the jobs in flight; the next worker does them.
        self.wind_down(seconds=0 if interruption else _GRACE_SECONDS)
        for thread in self._threads:
            # The worker needs a moment more, to hand back what it has not finished.
            thread.join(max(0, self._deadline + _PAUSE_SECONDS - time.monotonic()))

    def wind_down(self, *, seconds: float = _GRACE_SECONDS) -> None:
        """Begin nothing more, and give what is in flight so long. It returns at once."""
        self._deadline = min(self._deadline, time.monotonic() + seconds)
        self._stopping.set()
        tell_worker()

    def _seconds_left(self) -> float:
        return max(0, min(self._deadline - time.monotonic(), _GRACE_SECONDS))

    def _keep(self, task: Chore, pause: float) -> None:
        while not self._stopping.is_set():
            self._survive(task)
            self._stopping.wait(pause)
        connection.close()

    def _survive(self, task: Chore) -> bool:
        """One failure, such as a database that is restarting, must not end the service."""
        try:
            task()
        except MisfitError as misfit:
            self.misfit = misfit
            self.wind_down(seconds=0)
        except Exception as error:
            if is_outage(error):
                log.warning("outage", reason=str(error))
            else:
                log.exception("service_error")
        else:
            return True
        finally:
            close_old_connections()
        return False

    def _lead(self) -> None:
        with suppress(BusyError), locked("schedule", wait=False):
            try:
                while not self._stopping.is_set():
                    # It also fails when the connection, and so the lock, has been lost.
                    require_known_schema()
                    self._leading.set()
                    self._stopping.wait(_PAUSE_SECONDS)
            finally:
                self._leading.clear()

    def _if_leading(self, chore: Chore) -> None:
        if not self._leading.is_set():
            release_connection()
        while not self._stopping.is_set():
            if self._leading.wait(_PAUSE_SECONDS / 4):
                chore()
                return

    def _work(self) -> None:
        from tallyport.app.queue.worker import Worker

        alone = locked("worker", wait=False) if connection.vendor == "sqlite" else nullcontext()
        with suppress(BusyError), alone, shared_readers() as readers:
            worker = Worker(readers)
            try:
                worker.start()
                threading.Thread(target=self._warm, args=(readers,), daemon=True).start()
                while not self._stopping.is_set():
                    if not self._survive(worker.work_a_while):
                        self._stopping.wait(_PAUSE_SECONDS)
            finally:
                worker.stop(seconds=self._seconds_left())

    def _warm(self, readers: Readers) -> None:
        self._survive(partial(self._warm_up, readers))
        connection.close()


def _then_rest(chore: Chore) -> None:
    chore()
    release_connection()


def _check_fit() -> None:
    require_known_schema()
    require_agreement()
