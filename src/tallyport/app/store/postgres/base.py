"""The connection: named after its process, rationed, and never quietly remade under a lock."""

from __future__ import annotations

from threading import Semaphore
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from tallyport.app.store.postgres.values import COLUMN_TYPES, Operations, TextDumper
from tallyport.app.store.sessions import session_name


class DatabaseWrapper(base.DatabaseWrapper):
    data_types = base.DatabaseWrapper.data_types | COLUMN_TYPES
    ops_class = Operations

    locks_held = 0
    ration: Semaphore | None = None
    """Where it is set, the thread waits for one of these before it connects."""
    _taken: Semaphore | None = None

    def get_connection_params(self) -> dict[str, Any]:
        # Without these, a server that vanished would be waited for for hours.
        patience = {"connect_timeout": 10, "keepalives_idle": 20, "keepalives_interval": 5}
        return patience | super().get_connection_params() | {"application_name": session_name()}

    def get_new_connection(self, conn_params: Any) -> Any:
        connection = super().get_new_connection(conn_params)
        connection.adapters.register_dumper(str, TextDumper)
        return connection

    def connect(self) -> None:
        if self.locks_held:
            raise psycopg.OperationalError("The connection was lost, and with it a lock.")
        if self.ration and not self._taken:
            self.ration.acquire()
            self._taken = self.ration
        try:
            super().connect()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        try:
            super().close()
        finally:
            if self._taken:
                self._taken.release()
                self._taken = None
