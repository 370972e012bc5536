"""How much a book may ask of the table engine, which runs with no limit on time or memory."""

from __future__ import annotations

from tallyport.core.problems import RefusedError

MAX_TABLES = 2000
MAX_HEADERS = 10_000
MAX_COLUMN_PAIRS = 2_000_000
"""Each of the main table's columns is compared with each of every other table's."""
MAX_UNPIVOTED_CELLS = 200_000_000


def check_count(count: int, *, most: int, of: str) -> None:
    if count > most:
        raise RefusedError(
            "too_large",
            f"The file has too many {of}: at least {count:,}, and the limit is {most:,}. "
            "Delete the sheets and columns that are not needed, or send it in parts.",
        )
