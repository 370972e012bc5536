"""Connections to PostgreSQL: whose they are, ending them, and telling when they were lost."""

from __future__ import annotations

import os
import uuid
from datetime import timedelta
from typing import Any

from django.db import connection

from tallyport.app.store.outages import outage_in
from tallyport.core.errors import UsageError

_PRODUCT = "tallyport "
_TOKEN = uuid.uuid4().hex[:16]
_OURS = """
FROM pg_stat_activity WHERE datname = current_database() AND starts_with(application_name, %s)
"""


class MisfitError(UsageError):
    """This process does not fit the database, or the others that use it, and must not write."""


def session_name() -> str:
    """What all the connections of this process are called in `pg_stat_activity`."""
    return f"{_PRODUCT}{os.getpid()} {_TOKEN}"


def open_sessions() -> list[str]:
    return _ask(f"SELECT DISTINCT application_name {_OURS}", _PRODUCT)


def end_sessions(name: str = _PRODUCT) -> None:
    """Those of one other process, or of all."""
    others = "AND application_name <> %s AND usename = current_user"
    _ask(f"SELECT pg_terminate_backend(pid) {_OURS} {others}", name, session_name())


def server_uptime() -> timedelta:
    uptime: timedelta = _ask("SELECT now() - pg_postmaster_start_time()")[0]
    return uptime


def release_connection() -> None:
    """Before a long wait. PostgreSQL has few connections to give, and SQLite has many."""
    if connection.vendor != "sqlite" and not connection.locks_held:  # type: ignore[attr-defined]
        connection.close()


def is_outage(error: BaseException) -> bool:
    """Whether something that the work needs was away, as opposed to the work being at fault."""
    return isinstance(error, MisfitError) or bool(outage_in(error))


def _ask(sql: str, *values: str) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return [value for (value,) in cursor.fetchall()]
