"""The worker and the schedule, for as long as a server runs."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Self

import structlog
from django.db import close_old_connections, connection
from filelock import FileLock, Timeout

from tallyport.adapters.readers.pool import Readers
from tallyport.app.home import private_file

log = structlog.get_logger(__name__)

Chore = Callable[[], object]

_PAUSE_SECONDS = 1.0
_TICK_SECONDS = 20.0


class Service:
    def __init__(self, *chores: Chore, eager: Sequence[Chore] = ()) -> None:
        """Each is done again and again on a thread of its own; the `eager` with little pause."""
        self._stopping = threading.Event()
        tasks = [(chore, _PAUSE_SECONDS) for chore in (self._work, *eager)]
        tasks += [(chore, _TICK_SECONDS) for chore in chores]
        self._threads = [threading.Thread(target=self._keep, args=t, daemon=True) for t in tasks]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, interruption: object, *_: object) -> None:
        self._stopping.set()
        # After Ctrl-C nobody waits for the jobs in flight; the next worker does them.
        for thread in [] if interruption else self._threads:
            thread.join()

    def _keep(self, task: Chore, pause: float) -> None:
        """One failure, such as a database that is restarting, must not end the service."""
        while not self._stopping.is_set():
            try:
                task()
            except Exception:
                log.exception("service_error")
            close_old_connections()
            self._stopping.wait(pause)
        connection.close()

    def _work(self) -> None:
        from tallyport.app.queue.worker import Worker

        lock = FileLock(private_file("worker.lock"), blocking=False)
        with suppress(Timeout), lock, Readers() as readers:
            worker = Worker(readers)
            try:
                worker.start()
                while not self._stopping.is_set():
                    worker.sweep(first=())
                    worker.wait()
            finally:
                worker.stop()
