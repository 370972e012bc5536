"""Rows that a command has just stored, so that its next stages need not read them back."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

_OF_ONE_TABLE = 2
"""Its records, and its skipped rows."""
_latest: deque[tuple[str, pl.DataFrame]] = deque(maxlen=0)


@contextmanager
def rows_at_hand() -> Iterator[None]:
    """Not for a server, which would hold a large table in memory until the next one came."""
    global _latest
    _latest = deque(maxlen=_OF_ONE_TABLE)
    try:
        yield
    finally:
        _latest = deque(maxlen=0)


def keep_at_hand(sha256: str, frame: pl.DataFrame) -> None:
    _latest.append((sha256, frame.clone()))


def at_hand(sha256: str) -> pl.DataFrame | None:
    return next((frame.clone() for name, frame in _latest.copy() if name == sha256), None)
