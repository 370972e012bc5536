"""An Excel workbook with typed cells."""

from __future__ import annotations

import io
from collections.abc import Iterable
from typing import BinaryIO

from xlsxwriter import Workbook

from tallyport.adapters.exports.columns import flat_cells, header
from tallyport.core.plain import Json
from tallyport.core.schema import Schema

_LONGEST_SHEET_NAME = 31


def write(rows: Iterable[Json], *, schema: Schema, stream: BinaryIO) -> None:
    content = io.BytesIO()
    with Workbook(content, {"default_date_format": "yyyy-mm-dd", "constant_memory": True}) as book:
        sheet = book.add_worksheet(schema.name[:_LONGEST_SHEET_NAME])
        names = header(schema)
        sheet.set_column(0, len(names) - 1, 18)
        sheet.freeze_panes(1, 0)
        sheet.write_row(0, 0, names, book.add_format({"bold": True}))
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(flat_cells(row, schema)):
                # The general method would turn some text into formulas and links.
                put = sheet.write_string if isinstance(cell, str) else sheet.write
                put(number, column, cell)
    stream.write(content.getbuffer())
