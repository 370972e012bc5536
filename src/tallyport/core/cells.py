"""A spreadsheet as a pack that reads documents gets it: small, and with no library behind it."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Grid:
    name: str
    """Empty for a text file or a web page."""
    codes: list[list[int]]
    """For each row and column, a position in the texts. 0 is an empty cell."""
    merges: list[list[int]]
    """Top, left, bottom and right of each merged range, from 0 and all inclusive."""
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Cells:
    format: str
    grids: list[Grid]
    texts: list[str]
    native: list[bool]
    """For each text, whether a workbook stored it as a number or a date."""
    from_1904: bool = False
    hidden_rows: int = 0
    ends_abruptly: bool = False

    def row(self, grid: Grid, number: int) -> list[str]:
        """Rows count from 1, as people count them."""
        return [self.texts[code] for code in grid.codes[number - 1]]
