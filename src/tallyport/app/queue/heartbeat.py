"""Workers showing that they are alive, and removing those that are not."""

from __future__ import annotations

import os
import socket
import threading
import uuid
from contextlib import suppress
from datetime import timedelta

import structlog
from django.db import Error, connection
from django.db.models import QuerySet
from django.db.models.functions import Now

from tallyport.app.store.agreement import own_setup, require_agreement
from tallyport.app.store.locks import locked
from tallyport.app.store.models import WorkerBeat
from tallyport.app.store.sessions import (
    MisfitError,
    end_sessions,
    open_sessions,
    server_uptime,
    session_name,
)

log = structlog.get_logger(__name__)

_BEAT_SECONDS = 3.0
_TIME_TO_RECONNECT = timedelta(seconds=10)


class Heartbeat:
    def __init__(self, *, capacity: int) -> None:
        self.id = uuid.uuid4().hex
        self._facts = {"host": socket.gethostname(), "pid": os.getpid(), "capacity": capacity}
        self._facts |= {"session": session_name(), "setup": own_setup(is_worker=True)}
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_beating, daemon=True)

    def start(self) -> None:
        """On SQLite, only the holder of the worker lock may call this."""
        if connection.vendor == "sqlite":
            WorkerBeat.objects.all().delete()
        self._join()
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(_BEAT_SECONDS)

    def _join(self) -> None:
        remove_dead_workers()
        with locked("joining"):
            require_agreement(is_worker=True)
            WorkerBeat.objects.create(id=self.id, **self._facts)

    def _keep_beating(self) -> None:
        own = WorkerBeat.objects.filter(pk=self.id)
        while not self._stopping.wait(_BEAT_SECONDS):
            try:
                self._beat(own)
            except Exception as error:
                log.warning("no_heartbeat", worker=self.id, reason=str(error))
                connection.close()
        # Without its row, whatever it leaves unfinished is taken over at once.
        with suppress(Error, MisfitError):
            own.delete()
        connection.close()

    def _beat(self, own: QuerySet[WorkerBeat]) -> None:
        if own.update(beat_at=Now()):
            remove_dead_workers()
        else:
            log.warning("worker_was_taken_for_dead", worker=self.id)
            self._join()


def remove_dead_workers() -> None:
    """One that is only frozen loses its connections, and with them its locks and transactions."""
    if connection.vendor == "sqlite" or server_uptime() < _TIME_TO_RECONNECT:
        return
    # In this order, so that one that is just joining is not missed among the sessions.
    others = list(WorkerBeat.objects.exclude(session=session_name()))
    alive = set(WorkerBeat.objects.live().filter(session__in=open_sessions())) if others else set()
    for worker in (one for one in others if one not in alive):
        end_sessions(worker.session)
        if WorkerBeat.objects.filter(pk=worker.pk, beat_at=worker.beat_at).delete()[0]:
            log.warning("worker_died", worker=worker.pk, host=worker.host, pid=worker.pid)
