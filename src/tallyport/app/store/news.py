"""Waking a worker: at once from its own process, and within a tenth of a second from another."""

from __future__ import annotations

import threading
import time

from django.db import connection

_LOOK_SECONDS = 0.1
_told = threading.Event()


def tell_worker() -> None:
    _told.set()


class Listener:
    def __init__(self) -> None:
        self._newest: object = None

    @property
    def has_news(self) -> bool:
        return _told.is_set()

    def catch_up(self) -> None:
        """Call it before looking for work, so that nothing that comes meanwhile is missed."""
        _told.clear()
        self._newest = _newest_file()

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if _told.wait(min(left, _LOOK_SECONDS)) or _newest_file() != self._newest:
                return


def _newest_file() -> object:
    # Ten times a second, for which building an ORM query costs more than running it.
    with connection.cursor() as cursor:
        cursor.execute("SELECT max(id) FROM store_file")
        return cursor.fetchone()[0]
