"""An Excel workbook with typed cells."""

from __future__ import annotations

import io
from collections.abc import Mapping
from typing import Any, BinaryIO

import polars as pl
from xlsxwriter import Workbook

_LONGEST_SHEET_NAME = 26
_ROWS_A_SHEET = 1_048_575


def write_sheets(frames: Mapping[str, pl.DataFrame], stream: BinaryIO) -> None:
    """Rows beyond what a sheet holds go on to another."""
    content = io.BytesIO()
    with Workbook(content, {"default_date_format": "yyyy-mm-dd", "constant_memory": True}) as book:
        for name, frame in frames.items():
            for number, start in enumerate(range(0, max(1, len(frame)), _ROWS_A_SHEET), 1):
                title = name[:_LONGEST_SHEET_NAME] + (f" ({number})" if start else "")
                _write_sheet(book, title, frame.slice(start, _ROWS_A_SHEET))
    stream.write(content.getbuffer())


def _write_sheet(book: Any, title: str, frame: pl.DataFrame) -> None:
    sheet, bold = book.add_worksheet(title), book.add_format({"bold": True})
    sheet.freeze_panes(1, 0)
    writers = []
    for position, column in enumerate(frame.iter_columns()):
        is_text = column.dtype == pl.String
        longest = max(column.head(500).drop_nulls().str.len_chars(), default=0) if is_text else 14
        sheet.set_column(position, position, min(100, max(len(column.name), longest) + 2))
        sheet.write_string(0, position, column.name, bold)
        # The general method would turn some text into formulas and links.
        by_type = {pl.String: sheet.write_string, pl.Date: sheet.write_datetime}
        usual = sheet.write_number if column.dtype.is_numeric() else sheet.write
        writers.append(by_type.get(column.dtype.base_type(), usual))
    if frame.width:
        sheet.autofilter(0, 0, len(frame), frame.width - 1)
    for number, row in enumerate(frame.iter_rows(), 1):
        for position, cell in enumerate(row):
            if cell is not None:
                writers[position](number, position, cell)
