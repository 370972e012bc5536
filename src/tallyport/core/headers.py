"""The names of a table's columns, and of the places that serve as columns."""

from __future__ import annotations

from functools import lru_cache

from tallyport.core.text import fold

LEVELS = " > "
SHEET, TITLE, BANNER = "@sheet", "@title:", "@banner:"
MONTH_HEADER, MONTHS = "@month_header", "@months:"


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """Equal for headers that differ only in case, accents, spaces or punctuation."""
    # The only banner of a file stands among its titles.
    folded = fold(name.replace(TITLE, BANNER, 1))
    return "".join(c for c in folded if c.isalnum() or c in "@%#>") or name


def is_tabular(name: str) -> bool:
    """Whether its cells stand in the table itself."""
    return not name.startswith((SHEET, TITLE, BANNER))


def column_letters(column: int) -> str:
    """As a spreadsheet shows it: 1 is A."""
    return column_letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""
