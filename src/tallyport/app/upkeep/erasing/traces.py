"""Where something lingers after its rows have gone."""

from __future__ import annotations

import shutil
import sqlite3
from contextlib import closing

from django.db import connection

from tallyport.app.home import DATABASE_FILE, home_path, private_file
from tallyport.app.store.models import Erasure, Retention
from tallyport.app.store.storage import storage
from tallyport.app.upkeep.erasing.log_lines import blank_log_lines
from tallyport.app.upkeep.sweeping import Reach, sweep
from tallyport.core.errors import OutageError

_PATIENCE_SECONDS = 30


def clear_shared_traces() -> None:
    """The caller holds the lock UPKEEP."""
    from tallyport.app.queue.broker import QUEUE_FILE, forget_removed_files

    sweep(Reach.SPARE)
    forget_removed_files()
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM")
        return
    for name in (DATABASE_FILE, QUEUE_FILE):
        if (home_path() / name).exists():
            _rewrite(name)


def clear_traces_here() -> None:
    """Each machine does this for its own data folder, whenever it next runs."""
    erased = Erasure.objects.exclude(done_at=None).count()
    before = Retention.objects.values_list("applied_before", flat=True).first()
    if not (erased or before):
        storage.tidy()
        return
    note, now_due = private_file("traces.cleared"), f"{erased} {before}"
    done = note.read_text("ascii")
    storage.tidy(thoroughly=done != now_due)
    if done != now_due:
        has_erased = int(done.partition(" ")[0] or 0) != erased
        blank_log_lines(before=before, of_unknown_subjects=has_erased)
        # Copies of the database, left by a replay or a restore that was killed.
        for folder in home_path().glob("re*.tmp") if has_erased else ():
            shutil.rmtree(folder, ignore_errors=True)
        note.write_text(now_due, "ascii")


def _rewrite(name: str) -> None:
    """A deleted row stays in its page, and in the write-ahead log, until they are written anew."""
    path = home_path() / name
    with closing(sqlite3.connect(path, _PATIENCE_SECONDS, isolation_level=None)) as database:
        try:
            database.execute("VACUUM")
            is_busy = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.OperationalError as error:
            raise OutageError(f"{path} could not be rewritten: {error}. Try again.") from error
    if is_busy:
        raise OutageError(f"Another program keeps reading {path}. Close it, and try again.")
