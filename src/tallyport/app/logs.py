"""Structured logs: JSON Lines in the home, and on standard error when asked for."""

from __future__ import annotations

import logging
import os
from logging.handlers import RotatingFileHandler

import structlog

from tallyport.app.home import PRIVATE_FOLDER, home_path
from tallyport.core.errors import UsageError

_LEVELS = ("info", "warning", "error")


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
        processor=structlog.processors.JSONRenderer(), foreign_pre_chain=stamps
    )
    root = logging.getLogger()
    for handler in _handlers():
        handler.setFormatter(formatter)
        root.addHandler(handler)
    logging.getLogger("tallyport").setLevel(logging.INFO)
    logging.captureWarnings(True)
    # DBOS prints to the terminal unless its logger already has a handler.
    logging.getLogger("dbos").addHandler(logging.NullHandler())


def _handlers() -> list[logging.Handler]:
    folder = home_path() / "logs"
    folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
    file = RotatingFileHandler(
        folder / "tallyport.jsonl", maxBytes=20_000_000, backupCount=3, encoding="utf-8", delay=True
    )
    level = os.environ.get("TALLYPORT_LOG", "").lower()
    if not level:
        return [file]
    if level not in _LEVELS:
        raise UsageError(f"TALLYPORT_LOG must be one of {', '.join(_LEVELS)}.")
    terminal = logging.StreamHandler()
    terminal.setLevel(level.upper())
    return [file, terminal]
