"""CSV in UTF-8."""

from __future__ import annotations

import codecs
import csv
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, BinaryIO

from tallyport.adapters.exports.columns import flat_cells, header
from tallyport.core.plain import Json
from tallyport.core.printable import printable
from tallyport.core.schema import Schema


def write(rows: Iterable[Json], *, schema: Schema, stream: BinaryIO) -> None:
    writer = csv.writer(codecs.getwriter("utf-8")(stream))
    writer.writerow(map(_cell, header(schema)))
    writer.writerows(map(_cell, flat_cells(row, schema)) for row in rows)


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        # A spreadsheet would run this as a formula; the apostrophe keeps it text.
        guard = "'" if value.lstrip().startswith(("=", "+", "-", "@")) else ""
        return guard + printable(value)
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:f}" if isinstance(value, Decimal) else value
