"""A spreadsheet file as it was read: sheets of cells."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tallyport.tables.texts import Codes, Mask, Texts

Places = NDArray[np.int64]
"""Sheet, row and column in one number each. All count from 0."""

Merge = tuple[int, int, int, int]
_ROW, _SHEET = 1 << 16, 1 << 40


def place_of(sheet: int, row: Any, column: Any = 0) -> Any:
    return sheet * _SHEET + np.asarray(row, np.int64) * _ROW + column


def unpack(place: Any) -> tuple[Any, Any, Any]:
    """The sheet's position, and the row and column as people count them. Takes expressions too."""
    return place // _SHEET, place % _SHEET // _ROW + 1, place % _ROW + 1


@dataclass(frozen=True)
class Sheet:
    name: str
    """Empty for a text file."""
    cells: Codes
    merges: list[Merge] = field(default_factory=list)
    """Top, left, bottom and right of each merged range, all inclusive."""
    hidden: bool = False
    kept: tuple[int, ...] = ()
    """The rows that a person says are records."""
    furniture: tuple[int, ...] = ()
    """Of a printed table: the rows that head or foot a page."""


@dataclass(frozen=True)
class Book:
    format: str
    sheets: list[Sheet]
    values: pl.Series
    native: Mask
    from_1904: bool = False
    hidden_rows: int = 0
    ends_abruptly: bool = False
    """A text file whose last line is unfinished beside the others."""
    spots: pl.DataFrame | None = None
    """Where the cells are printed, for a book that was made from pages."""

    @cached_property
    def texts(self) -> Texts:
        return Texts(self.values, self.native, from_1904=self.from_1904)

    @property
    def sheet_names(self) -> list[str]:
        return [sheet.name for sheet in self.sheets]
