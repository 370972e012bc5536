"""What lets any number of short-lived threads ask at once."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from typing import Generic, TypeVar

from django.db import connection

T = TypeVar("T")

_lendable = threading.BoundedSemaphore(4)
_for_jobs = threading.BoundedSemaphore(4)


@contextmanager
def rationed() -> Iterator[None]:
    """For a job that mostly waits for models. Dozens of them share four connections."""
    if connection.vendor == "sqlite":
        yield
        return
    connection.ration = _for_jobs  # type: ignore[attr-defined]
    try:
        yield
    finally:
        connection.close()


@contextmanager
def database() -> Iterator[None]:
    """A thread with no connection has one for this long only, and none while a model thinks."""
    if connection.connection is not None:
        yield
        return
    # A job has its own ration, and must not wait for that while it holds one of these.
    with nullcontext() if getattr(connection, "ration", None) else _lendable:
        try:
            yield
        finally:
            connection.close()


@contextmanager
def one_connection() -> Iterator[None]:
    """SQLite has connections to spare, and opening one costs more than a call's queries."""
    if connection.vendor != "sqlite" or connection.connection is not None:
        yield
        return
    connection.ensure_connection()
    try:
        yield
    finally:
        connection.close()


class Sharing(Generic[T]):
    """Threads that want the same thing at the same time share one attempt, even if it fails."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._under_way: dict[object, Future[T]] = {}

    def result(self, key: object, attempt: Callable[[], T]) -> T:
        mine: Future[T] = Future()
        with self._lock:
            first = self._under_way.setdefault(key, mine)
        if first is mine:
            try:
                mine.set_result(attempt())
            except BaseException as error:
                mine.set_exception(error)
            finally:
                with self._lock:
                    del self._under_way[key]
        return first.result()
