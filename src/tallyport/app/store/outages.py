"""Telling trouble of our own, such as a full disk, from trouble with the thing in hand.

An outage must never count against a file, a lesson or a destination: the work stays due.
"""

from __future__ import annotations

import errno
import sqlite3

from tallyport.core.errors import OutageError, TransitionError

NO_ROOM = (
    "There is no room left on the disk. Nothing was lost: make room, and the work goes on "
    "where it stopped."
)
NO_DATABASE = (
    "The database is not answering. Nothing was lost: once it is back, the work goes on "
    "where it stopped."
)
_CANNOT_WRITE = (
    "The database cannot be written to, and its disk may be full. Nothing was lost: make room, "
    "and the work goes on where it stopped."
)
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_OF_SQLITE = {
    sqlite3.SQLITE_FULL: NO_ROOM,
    sqlite3.SQLITE_IOERR: _CANNOT_WRITE,
    sqlite3.SQLITE_CANTOPEN: _CANNOT_WRITE,
    sqlite3.SQLITE_BUSY: NO_DATABASE,
}
_POSTGRES_IS_FULL = "53100"
_POSTGRES_IS_AWAY = ("08", "53", "57P", "58")
"""Classes of its error codes: connection, resources, shutdown, system."""


def outage_in(error: BaseException | None) -> str | None:
    """What to tell a person, if the error or one that led to it is an outage."""
    while error:
        if message := _message_for(error):
            return message
        error = error.__cause__ or error.__context__
    return None


def raise_if_outage(error: BaseException) -> None:
    """The first line of a handler that would otherwise blame what it was working on."""
    if message := outage_in(error):
        raise OutageError(message) from error


def raise_if_blameless(error: Exception) -> None:
    """The same within a stage, whose file someone else may also have moved meanwhile."""
    if isinstance(error, TransitionError):
        raise error
    raise_if_outage(error)


def _message_for(error: BaseException) -> str | None:
    if isinstance(error, OutageError):
        return str(error)
    if isinstance(error, OSError):
        return NO_ROOM if error.errno in _FULL else None
    if isinstance(error, sqlite3.Error):
        return _OF_SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    # By name, since the driver is an extra. Django and the queue both wrap its errors.
    kinds = {f"{kind.__module__}.{kind.__name__}" for kind in type(error).__mro__}
    if kinds & {"psycopg.OperationalError", "psycopg.InterfaceError"}:
        # With no code, the server never answered.
        state = getattr(error, "sqlstate", None)
        if state is None or state.startswith(_POSTGRES_IS_AWAY):
            return NO_ROOM if state == _POSTGRES_IS_FULL else NO_DATABASE
    return None
