"""From rows of values to a book, in which each distinct value is kept once."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from itertools import chain, count, islice
from typing import Any

import numpy as np
import polars as pl

from tallyport.adapters.readers import limits
from tallyport.core.text import composed
from tallyport.tables.book import Book, Merge, Sheet
from tallyport.tables.texts import Codes

_BATCH = 500
# How exports keep a spreadsheet from dropping zeros: ="0012" and '0012.
_GUARDED = re.compile(r"""="([^"]*)"|'(\d+)""")


class Gatherer:
    def __init__(self) -> None:
        self._codes: dict[Any, int] = defaultdict(count().__next__)
        # True equals 1.0, so whichever came first would stand for both.
        for value in ("", 0.0, 1.0):
            self._codes[value]
        self._sheets: list[Sheet] = []
        self._cells = 0
        self._blocks: list[tuple[int, int, Codes]] = []
        self._height = self._width = 0

    def add_sheet(
        self, name: str, rows: Iterable[Sequence[Any]], *, merges: Iterable[Merge] = ()
    ) -> None:
        self.add_rows(rows)
        self.end_sheet(name, merges=merges)

    def add_rows(self, rows: Iterable[Sequence[Any]], *, corner: tuple[int, int] = (0, 0)) -> None:
        """`corner` is where in the sheet the first row's first value stands."""
        (top, left), rows = corner, iter(rows)
        while batch := list(islice(rows, _BATCH)):
            self._add_block(top, left, self._block(batch))
            top += len(batch)

    def add_coded_sheet(self, name: str, blocks: list[Codes], values: list[str]) -> None:
        """Blocks of rows, in which each cell is a position in `values`. They are used up."""
        own = np.fromiter(map(self._codes.__getitem__, values), np.int32, len(values))
        while blocks:
            self._add_block(self._height, 0, _looked_up(own, blocks.pop(0)))
        self.end_sheet(name)

    def add_cells(self, rows: Codes, columns: Codes, which: Codes, values: list[list[Any]]) -> None:
        """Each cell's place, and its position among `values`, which are rows of one value."""
        # A block leaves out its empty columns, so this one has one column or none.
        codes = self._block(values).sum(axis=1, dtype=np.int32)[which]
        if not (filled := codes != 0).any():
            return
        rows, columns = rows[filled], columns[filled]
        top, height, width = int(rows.min()), int(rows.max()) + 1, int(columns.max()) + 1
        limits.check_sheet(height, width, cells_before=self._cells)
        block = np.zeros((height - top, width), np.int32)
        block[rows - top, columns] = codes[filled]
        self._add_block(top, 0, block)

    def end_sheet(self, name: str, *, merges: Iterable[Merge] = (), hidden: bool = False) -> None:
        # Column by column, as the book is stored and read.
        cells = np.zeros((self._height, self._width), np.int32, order="F")
        for top, left, block in self._blocks:
            place = cells[top : top + len(block), left : left + block.shape[1]]
            np.copyto(place, block, where=block != 0)
        self._cells += cells.size
        self._sheets.append(Sheet(name, cells, list(merges), hidden))
        self._blocks, self._height, self._width = [], 0, 0

    def _add_block(self, top: int, left: int, block: Codes) -> None:
        self._height = max(self._height, top + len(block))
        self._width = max(self._width, left + block.shape[1])
        limits.check_sheet(self._height, self._width, cells_before=self._cells)
        self._blocks.append((top, left, block))

    def _block(self, rows: Sequence[Sequence[Any]]) -> Codes:
        widths = np.fromiter(map(len, rows), np.int32, len(rows))
        try:
            codes = np.fromiter(map(self._codes.__getitem__, chain.from_iterable(rows)), np.int32)
        except TypeError:  # An error cell is no key, but its text is.
            return self._block([[getattr(cell, "value", cell) for cell in row] for row in rows])
        block = np.zeros((len(rows), widths.max()), np.int32)
        block[np.arange(block.shape[1]) < widths[:, None]] = codes
        used = np.flatnonzero(block.any(axis=0))
        return block[:, : used[-1] + 1 if len(used) else 0]

    def book(self, format: str, *, from_1904: bool = False, hidden_rows: int = 0) -> Book:
        distinct: dict[tuple[str, bool], int] = defaultdict(count().__next__)
        final = np.fromiter((distinct[_written(value)] for value in self._codes), np.int32)
        sheets = [
            Sheet(sheet.name, _trimmed(_looked_up(final, sheet.cells)), sheet.merges, sheet.hidden)
            for sheet in self._sheets
        ]
        values = pl.Series([text for text, _ in distinct], dtype=pl.String)
        limits.check_cell(int(values.str.len_chars().to_numpy().max()))
        native = np.fromiter((stored for _, stored in distinct), bool)
        return Book(format, sheets, values, native, from_1904, hidden_rows)


def _written(value: Any) -> tuple[str, bool]:
    """A value's text, and whether the workbook stored it as a number or a date."""
    if isinstance(value, str):
        text = composed(value.strip().replace("\u00a0", " "))
        guarded = _GUARDED.fullmatch(text) if text.startswith(("=", "'")) else None
        return (guarded[1] or guarded[2] or "").strip() if guarded else text, False
    if isinstance(value, float):
        # Spreadsheets show 15 digits; what lies beyond is the noise of binary fractions.
        text = f"{value:.15g}"
        return f"{Decimal(text):f}" if "e" in text else text, True
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat(), True
    return str(value), isinstance(value, int | date)


def _looked_up(table: Codes, cells: Codes) -> Codes:
    """In place, since the cells may take hundreds of megabytes."""
    for column in cells.T:
        column[:] = table.take(column)
    return cells


def _trimmed(cells: Codes) -> Codes:
    """Without the empty rows at the end, which a formatted sheet may have by the million."""
    rows = np.flatnonzero(cells.any(axis=1))
    return cells[: rows[-1] + 1 if len(rows) else 0]
