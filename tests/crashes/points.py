"""Commit points: the moments at which a process changes something that outlives it.

They are found by wrapping the libraries that the product writes through, so the product has no
hooks, and a new write is a new point without anyone listing it.
"""

import os
import re
import smtplib
import stat
import sys
import threading
from collections import Counter
from functools import wraps

import httpx2
from django.core.files.storage import Storage
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models.sql.compiler import SQLInsertCompiler
from sqlalchemy.engine.default import DefaultDialect

_WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE|CREATE|ALTER|DROP)\b", re.I)
_POLL = ".cancel_timed_out_workflows"
"""The queue runs this UPDATE every second, and no job of ours has a time-out for it to find."""
_PLUMBING = ("tallyport.app.store.transitions", "tallyport.app.store.disk")


class Points:
    """Lists those that this process passes in `log`, and signals it at the one named `at`.

    A name is such as `after commit in app.stages.publish.publish #2`.
    """

    def __init__(self, log, *, at, signal):
        self._log = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self._at, self._signal = at, signal
        self._counts, self._counting = Counter(), threading.Lock()
        self._thread = threading.local()

    def install(self):
        self._wrap(CursorWrapper, "_execute", "commit", self._commits_alone)
        self._wrap(CursorWrapper, "_executemany", "commit", self._commits_alone)
        # SQLite commits an INSERT ... RETURNING only once its rows have been fetched.
        self._wrap(SQLInsertCompiler, "execute_sql", "commit", _is_outside_a_transaction)
        self._wrap(BaseDatabaseWrapper, "_commit", "commit", self._taker("has_written"))
        self._wrap(DefaultDialect, "do_commit", "queue commit", self._taker("has_queued"))
        self._watch_the_queue()
        self._wrap(Storage, "save", "blob")
        # A file that is written, but has not yet got its name.
        self._wrap(os, "fsync", "flush", _is_a_file, nests=True)
        self._wrap(httpx2.Client, "send", "request", _is_a_write)
        self._wrap(smtplib.SMTP, "send", "smtp")

    def _wrap(self, owner, name, kind, applies=lambda *_, **__: True, *, nests=False):
        real = getattr(owner, name)

        @wraps(real)
        def around(*arguments, **options):
            is_inside = getattr(self._thread, "is_inside", False)
            if (is_inside and not nests) or not applies(*arguments, **options):
                return real(*arguments, **options)
            place = f"{kind} in {_caller()}"
            if place.endswith(_POLL):
                return real(*arguments, **options)
            with self._counting:
                self._counts[place] += 1
                point = f"{place} #{self._counts[place]}"
            self._pass(f"before {point}")
            self._thread.is_inside = True
            try:
                result = real(*arguments, **options)
            finally:
                self._thread.is_inside = is_inside
            self._pass(f"after {point}")
            return result

        setattr(owner, name, around)

    def _pass(self, point):
        os.write(self._log, f"{point}\n".encode())
        if point == self._at:
            os.kill(os.getpid(), self._signal)

    def _commits_alone(self, cursor, sql, *_):
        if not _WRITE.match(sql):
            return False
        self._thread.has_written = cursor.db.in_atomic_block
        return not cursor.db.in_atomic_block

    def _taker(self, flag):
        """A transaction that only read is no point."""
        return lambda *_: vars(self._thread).pop(flag, False)

    def _watch_the_queue(self):
        real = DefaultDialect.do_execute

        def do_execute(dialect, cursor, sql, *others):
            real(dialect, cursor, sql, *others)
            if _WRITE.match(sql) and (cursor.rowcount or "RETURNING" in sql):
                self._thread.has_queued = True

        DefaultDialect.do_execute = do_execute


def _is_outside_a_transaction(compiler, *_, **__):
    return not compiler.connection.in_atomic_block


def _is_a_file(descriptor):
    return stat.S_ISREG(os.fstat(descriptor).st_mode)


def _is_a_write(_client, request, **_):
    return request.method != "GET"


def _caller():
    frame = sys._getframe()
    while frame := frame.f_back:
        module, function = frame.f_globals.get("__name__", ""), frame.f_code.co_name
        is_ours = module.startswith(("tallyport.", "dbos.")) and module not in _PLUMBING
        if is_ours and function != "__exit__":
            return f"{module.removeprefix('tallyport.')}.{function}"
    return "the test"
