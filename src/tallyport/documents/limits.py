"""How much a document may ask of a pack's rules, which run with no limit on time or memory."""

from __future__ import annotations

from tallyport.core.problems import RefusedError

MAX_LINES = 200_000
MAX_VALUES = 10_000
MAX_VALUES_ON_A_PAGE = 2000
MAX_IN_A_ROW = 200
MAX_IN_A_COLUMN = 500
"""Of figures with no heading between them: each looks for its own past all those over it."""


def check_count(count: int, *, most: int, of: str) -> None:
    if count > most:
        raise RefusedError(
            "too_large",
            f"The document has too many {of}: at least {count:,}, and the limit is {most:,}. "
            "Send it as a spreadsheet, or in parts.",
        )
