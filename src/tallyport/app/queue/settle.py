"""Waiting for files to settle, and doing the work while nobody else does."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

from django.db import close_old_connections, connection
from django.utils import timezone

from tallyport.adapters.readers.pool import Readers
from tallyport.app.queue.alone import work_alone
from tallyport.app.queue.heartbeat import remove_dead_workers
from tallyport.app.stages.second_reader.postponed import due_again
from tallyport.app.store.blobs import read_book_ahead
from tallyport.app.store.locks import BusyError, locked
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import File, WorkerBeat
from tallyport.app.store.sessions import MisfitError, is_outage
from tallyport.core.states import IN_PROGRESS, UNREAD, FileState

T = TypeVar("T")
OnProgress = Callable[[int, int], None]
"""Told how many of the files are still to be read, and how many have not settled."""

_WATCH_SECONDS = 0.1
_OUTAGE_SECONDS = 60


def settle(
    files: Collection[File],
    *,
    on_progress: OnProgress | None = None,
    started: Readers | None = None,
) -> None:
    """A file that is due to be shown to a model again is waited for, but only once.

    Readers that were `started` on these files are used, or closed if another worker does them.
    """
    ids = {file.pk for file in files}
    again = due_again(timezone.now()).values_list("id", "state")
    has_retries = any(file_id in ids for file_id, _ in again.all())

    def unsettled() -> list[str]:
        # In this order, since a file that is answered goes from the first to the second.
        moving = list(again.all()) if has_retries else []
        moving += File.objects.filter(state__in=IN_PROGRESS).values_list("id", "state")
        states = [state for file_id, state in moving if file_id in ids]
        if on_progress:
            on_progress(sum(state in UNREAD for state in states), len(states))
        return states

    while states := _patiently(unsettled):
        with ExitStack() as held:
            readers, started = started or Readers(), None
            if not _patiently(partial(_may_work, held)):
                readers.close()
                time.sleep(_WATCH_SECONDS)
                continue
            held.enter_context(readers)
            if FileState.RECEIVED in states:
                _warm(readers, files)
            if states == [FileState.RECEIVED] and connection.vendor == "sqlite":
                work_alone(readers, while_=unsettled)
            if _patiently(unsettled):
                _work(readers, while_=unsettled, first={file.delivery_id for file in files})


def _may_work(held: ExitStack) -> bool:
    """Workers that are alive have their models loaded, and this machine may be no place for it."""
    if connection.vendor != "sqlite":
        remove_dead_workers()
        return not WorkerBeat.objects.live().exists()
    try:
        held.enter_context(locked("worker", wait=False))
    except BusyError:
        return False
    return True


def _patiently(ask: Callable[[], T]) -> T:
    """A database that is restarting is waited for."""
    deadline = time.monotonic() + _OUTAGE_SECONDS
    while True:
        try:
            return ask()
        except Exception as error:
            if (
                isinstance(error, MisfitError)
                or not is_outage(error)
                or time.monotonic() > deadline
            ):
                raise
            close_old_connections()
            time.sleep(1)


def _warm(readers: Readers, files: Collection[File]) -> None:
    if any(pack_of(file).schema.reads != "tables" for file in files):
        readers.warm()
        return
    readers.warm(models=False)
    # The largest takes longer to read than the queue takes to start, so it starts first.
    unread = [file for file in files if file.state == FileState.RECEIVED]
    if largest := max(unread, key=lambda file: file.size, default=None):
        read_book_ahead(largest.sha256, readers=readers)


def _work(readers: Readers, *, while_: Callable[[], object], first: Collection[int]) -> None:
    # DBOS takes a second to import, which the reader's child spends loading its models.
    from tallyport.app.queue.worker import Worker

    worker = Worker(readers)
    try:
        worker.start()
        while _patiently(while_):
            _patiently(partial(worker.work_a_while, first=first))
            worker.raise_outage(older_than=_OUTAGE_SECONDS)
    except BaseException:
        worker.stop(seconds=0)
        raise
    worker.stop()
