"""Named locks that exclude across threads, processes and machines."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from django.db import Error, connection
from filelock import FileLock, Timeout

from tallyport.app.home import private_file


class BusyError(Exception):
    """Somebody else holds the lock."""


def locked(name: str, *, wait: bool = True) -> AbstractContextManager[None]:
    """Without `wait` it raises BusyError. Not re-entrant; `name` must be fit for a file.

    On PostgreSQL the lock belongs to the thread's connection, so whoever loses the lock also
    loses the means to write. Do not close the connection while holding one.
    """
    return (_advisory_lock if connection.vendor == "postgresql" else _file_lock)(name, wait=wait)


def advisory_key(name: str) -> int:
    return int.from_bytes(hashlib.sha256(f"tallyport {name}".encode()).digest()[:8], signed=True)


@contextmanager
def _file_lock(name: str, *, wait: bool) -> Iterator[None]:
    lock = FileLock(private_file(f"{name}.lock"), blocking=wait)
    try:
        lock.acquire()
    except Timeout:
        raise BusyError(name) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _advisory_lock(name: str, *, wait: bool) -> Iterator[None]:
    key = advisory_key(name)
    # A transaction that has failed could not unlock, so there the lock ends with it.
    in_transaction = connection.in_atomic_block
    function = f"pg_{'' if wait else 'try_'}advisory_{'xact_' if in_transaction else ''}lock"
    if _call(function, key) is False:
        raise BusyError(name)
    connection.locks_held += 1  # type: ignore[attr-defined]
    try:
        yield
    finally:
        # A connection that broke took its locks with it.
        with suppress(Error):
            if not in_transaction:
                _call("pg_advisory_unlock", key)
        connection.locks_held -= 1  # type: ignore[attr-defined]


def _call(function: str, key: int) -> object:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [key])
        return cursor.fetchone()[0]
