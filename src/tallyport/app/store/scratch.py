"""A throwaway SQLite database beside the real one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.sqlite3.base import DatabaseWrapper


@contextmanager
def scratch_database(path: Path, alias: str) -> Iterator[DatabaseWrapper]:
    """Within it, `alias` stands for that file in this thread, even if it is the default."""
    real = connections[alias] if alias == DEFAULT_DB_ALIAS else None
    own = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    own |= {"OPTIONS": {"init_command": "PRAGMA synchronous = OFF"}}
    with closing(DatabaseWrapper(connections.settings[DEFAULT_DB_ALIAS] | own, alias)) as copy:
        connections[alias] = copy
        try:
            yield copy
        finally:
            if real:
                connections[alias] = real
            else:
                del connections[alias]
