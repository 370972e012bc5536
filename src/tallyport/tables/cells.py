"""Between a book and the cells of a document's reading."""

from __future__ import annotations

import numpy as np
import polars as pl

from tallyport.core.cells import Cells, Grid
from tallyport.tables.book import Book, Sheet


def cells_of(book: Book) -> Cells:
    return Cells(
        book.format,
        [Grid(s.name, s.cells.tolist(), list(map(list, s.merges)), s.hidden) for s in book.sheets],
        book.values.to_list(),
        book.native.tolist(),
        book.from_1904,
        book.hidden_rows,
        book.ends_abruptly,
    )


def book_of(cells: Cells) -> Book:
    sheets = [
        Sheet(
            grid.name,
            np.array(grid.codes, np.int32) if grid.codes else np.zeros((0, 0), np.int32),
            [(top, left, bottom, right) for top, left, bottom, right in grid.merges],
            grid.hidden,
        )
        for grid in cells.grids
    ]
    return Book(
        cells.format,
        sheets,
        pl.Series(cells.texts, dtype=pl.String),
        np.array(cells.native, bool),
        cells.from_1904,
        cells.hidden_rows,
        cells.ends_abruptly,
    )
