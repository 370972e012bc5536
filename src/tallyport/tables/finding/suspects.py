"""Rows that may have been lost, damaged or counted twice, though each looks sound alone."""

from __future__ import annotations

import re

import numpy as np
import polars as pl

from tallyport.tables.book import Book, Places, unpack
from tallyport.tables.finding.shape import usual_kinds
from tallyport.tables.table import Table
from tallyport.tables.texts import EMPTY, Kind

_OUTSIDE = ("title", "in no table")
_SAMPLED = 2000


def lookalikes(table: Table, book: Book) -> Places:
    """Rows outside any table whose cells are of the same kinds as the records'."""
    sheet, rows, _ = unpack(table.rows[:_SAMPLED])
    first = book.sheets[sheet[0]].cells[rows[sheet == sheet[0]] - 1]
    usual = usual_kinds(book.texts.kinds[first])
    columns = np.flatnonzero(usual > Kind.ERROR)
    figures = usual[columns] >= Kind.NUMBER
    found = [table.rows[:0]]
    for places in (table.skipped[why] for why in _OUTSIDE if why in table.skipped):
        sheets, rows, _ = unpack(places)
        for position in np.unique(sheets).tolist() if figures.sum() > 1 else []:
            cells = book.sheets[position].cells[rows[sheets == position] - 1]
            cells = np.pad(cells, ((0, 0), (0, max(0, len(usual) - cells.shape[1]))))
            same = book.texts.kinds[cells[:, columns]] == usual[columns]
            alike = (same.mean(axis=1) >= 0.6) & (same[:, figures].sum(axis=1) > 1)
            found.append(places[sheets == position][alike])
    return np.sort(np.concatenate(found))


def cut_off(table: Table, book: Book) -> Places:
    last = table.rows[-1:]
    return (
        last if book.ends_abruptly and unpack(last[0])[1] == len(book.sheets[0].cells) else last[:0]
    )


def overflowing(table: Table, book: Book) -> Places:
    """The few records of a text file that run on past the last header."""
    last = table.own_columns[-1:] if book.format == "csv" else []
    if not last or not re.fullmatch(r"\(column \d+\)", last[0].name):
        return table.rows[:0]
    filled = last[0].cells != EMPTY
    return np.unique(table.rows[filled & (filled.mean() < 0.2)])


def repeated_sheets(table: Table, book: Book) -> Places:
    """The copies, on sheets that mostly repeat earlier ones."""
    if unpack(table.rows[0])[0] == unpack(table.rows[-1])[0]:
        return table.rows[:0]
    sheets = unpack(table.rows)[0]
    cells = pl.DataFrame(
        {column.name: column.cells for column in table.columns if column.is_tabular}
    )
    _, firsts, same = np.unique(
        cells.hash_rows().to_numpy(), return_index=True, return_inverse=True
    )
    copies = sheets[firsts][same] != sheets
    mostly = np.bincount(sheets, copies) > 0.5 * np.bincount(sheets)
    return np.unique(table.rows[copies & mostly[sheets]])
