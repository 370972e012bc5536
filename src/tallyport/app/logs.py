"""Structured logs: JSON Lines in the home, and on standard error when asked for."""

from __future__ import annotations

import json
import logging
import os
import re
import sys
import time
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

import structlog
from filelock import FileLock

from tallyport.app.home import PRIVATE_FOLDER, home_path
from tallyport.app.store.outages import outage_in
from tallyport.core.errors import UsageError

_MOST_BYTES = 20_000_000
_REMINDER_SECONDS = 600
_LEVELS = ("info", "warning", "error")
_LINK_SECRET = re.compile(r"(/(?:sign-in|send)/)[\w-]{20,}")


class _SharedFile(RotatingFileHandler):
    """Open only while a line is written, or one process would rotate it under another."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, maxBytes=_MOST_BYTES, backupCount=3, encoding="utf-8", delay=True)
        self._turn = FileLock(path.with_suffix(".lock"), timeout=5, poll_interval=0.002)
        self._quiet_until = 0.0

    def emit(self, record: logging.LogRecord) -> None:
        # A full disk must not stop the work that would be logged.
        with suppress(OSError), self._turn:
            super().emit(record)
            stream, self.stream = self.stream, None
            if stream:
                stream.close()

    def handleError(self, record: logging.LogRecord) -> None:
        """With the disk full, standard error is the only place left to say so."""
        if not (outage := outage_in(sys.exception())):
            super().handleError(record)
        elif time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _REMINDER_SECONDS
            print(f"tallyport: {outage}", file=sys.stderr, flush=True)


def _as_json(event: object, **options: Any) -> str:
    """Django logs the path of each request that it refuses, and a link's holds its secret."""
    return _LINK_SECRET.sub(r"\1SECRET", json.dumps(event, **options))


def configure_logs() -> None:
    stamps: list[structlog.typing.Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
    ]
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
    formatter = structlog.stdlib.ProcessorFormatter(
        processor=structlog.processors.JSONRenderer(_as_json), foreign_pre_chain=stamps
    )
    root = logging.getLogger()
    for handler in _handlers():
        handler.setFormatter(formatter)
        root.addHandler(handler)
    logging.getLogger("tallyport").setLevel(logging.INFO)
    # It would log the taking of the log's own lock.
    logging.getLogger("filelock").setLevel(logging.WARNING)
    logging.captureWarnings(True)
    # DBOS prints to the terminal unless its logger already has a handler.
    logging.getLogger("dbos").addHandler(logging.NullHandler())


def _handlers() -> list[logging.Handler]:
    folder = home_path() / "logs"
    folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
    file = _SharedFile(folder / "tallyport.jsonl")
    level = os.environ.get("TALLYPORT_LOG", "").lower()
    if not level:
        return [file]
    if level not in _LEVELS:
        raise UsageError(f"TALLYPORT_LOG must be one of {', '.join(_LEVELS)}.")
    terminal = logging.StreamHandler()
    terminal.setLevel(level.upper())
    return [file, terminal]
