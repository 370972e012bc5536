"""Starting DBOS on the home's queue file, or on PostgreSQL."""

from __future__ import annotations

import os
import sqlite3
import uuid
from collections.abc import Mapping
from contextlib import closing

from dbos import DBOS, DBOSClient

from tallyport.app.home import private_file

_NAME = "tallyport"
# Fixed, because DBOS would otherwise strand the jobs in flight at an upgrade.
_JOB_FORMAT = "1"
# The worker wakes a queue whenever it has work, so polling is only a safety net.
_POLL_SECONDS = 1.0


def launch(concurrency: Mapping[str, int]) -> None:
    """Only the holder of the home's worker lock may call this."""
    url, executor = _database_url(), _executor_id()
    DBOS(
        config={
            "name": _NAME,
            "system_database_url": url,
            "application_version": _JOB_FORMAT,
            "executor_id": executor,
            "log_level": "WARNING",
            "use_listen_notify": False,
            # Nothing is listened for, but a shutdown waits out this interval.
            "notification_listener_polling_interval_sec": 0.1,
        }
    )
    DBOS.migrate(url)
    client = DBOSClient(system_database_url=url, application_name=_NAME)
    try:
        # A queue registered after the launch would be noticed up to a second later.
        for name, limit in concurrency.items():
            client.register_queue(
                name, worker_concurrency=limit, polling_interval_sec=_POLL_SECONDS
            )
        # The event log is the history; old jobs would only count as attempts.
        ended = client.list_workflows(status="SUCCESS", load_input=False, load_output=False)
        for start in range(0, len(ended), 500):
            client.delete_workflows([job.workflow_id for job in ended[start : start + 500]])
    finally:
        client.destroy()
    DBOS.launch()


def _database_url() -> str:
    if url := os.environ.get("DATABASE_URL"):
        return "postgresql://" + url.partition("://")[2]
    path = private_file("queue.sqlite3")
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode = WAL")
    return f"sqlite:///{path}"


def _executor_id() -> str:
    """One for each home, so that a worker takes up the jobs that the last one left."""
    path = private_file("worker.id")
    if not path.read_text("ascii"):
        path.write_text(uuid.uuid4().hex, "ascii")
    return path.read_text("ascii")
