"""The rows that were last asked for, kept for a moment while a client goes through their pages."""

from __future__ import annotations

import threading

import polars as pl

from tallyport.app.store.frames import open_edition
from tallyport.app.store.models import Edition
from tallyport.tables.parts import Part

_KEPT_SECONDS = 10

_lock = threading.Lock()
_kept: dict[tuple[int, str], tuple[list[Part], pl.DataFrame]] = {}


def rows_of(edition: Edition) -> tuple[list[Part], pl.DataFrame]:
    """Opening them all for each page would cost the square of their number."""
    key = edition.pk, edition.digest
    with _lock:
        if (found := _kept.get(key)) is None:
            _kept.clear()
            parts, assembled = open_edition(edition)
            found = _kept[key] = parts, assembled.snapshot.rows
            timer = threading.Timer(_KEPT_SECONDS, _kept.pop, (key, None))
            timer.daemon = True
            timer.start()
    return found
