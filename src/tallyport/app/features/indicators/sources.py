"""One contract's instalments, and the cells that their values were read from."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import polars as pl

from tallyport.app.features.indicators.privacy import bare, without_tax_ids
from tallyport.app.features.indicators.tapes import Tape
from tallyport.app.store.frames import book_of, open_edition
from tallyport.app.store.models import File
from tallyport.core.access import masked
from tallyport.core.headers import LEVELS, column_letters
from tallyport.core.plain import Json
from tallyport.packs.receivables.balances import with_balances
from tallyport.tables.book import Book, Sheet
from tallyport.tables.findings import PART, PERSON
from tallyport.tables.outputs import cell_of
from tallyport.tables.parts import Part

_ROWS_AROUND, _COLUMNS_AROUND = 4, 12
_TAX_ID = "buyer_tax_id"


@dataclass(frozen=True)
class Contract:
    parts: list[Part]
    instalments: pl.DataFrame

    def source(self, position: int, field: str, *, personal: bool) -> Json:
        """The cell among its neighbours, under its header where that can be found."""
        row = self.instalments.slice(position, 1)
        values = row.row(0, named=True)
        number = values.get(f"{PART}.{field}")
        part = self.parts[values[PART] if number is None else number]
        file = File.objects.select_related("reading").get(tables=part.id)
        place = row.select(**cell_of(field, row, self.parts)).row(0, named=True)
        about = place | {"file": file, "person": values.get(f"{PERSON}{field}")}
        if place["row"] is None:
            return about
        book = book_of(file)
        sheet = book.sheets[book.sheet_names.index(place["sheet"])]
        at, (height, width) = (place["row"] - 1, place["column"] - 1), sheet.cells.shape
        header = _header_row(book, sheet, at, part.summary.mapping.get(field))
        rows = sorted({*header, *_around(at[0], _ROWS_AROUND, height)})
        columns = _around(at[1], _COLUMNS_AROUND, width)
        known = set() if personal else self._tax_ids()
        of_ids = part.summary.positions.get(_TAX_ID)

        def cell(row: int, column: int) -> Json:
            text = book.values[int(sheet.cells[row, column])]
            is_lit = (row, column) == at
            if not personal:
                is_id = column == of_ids or (is_lit and field == _TAX_ID)
                text = _hidden(text, known, is_id=is_id)
            return {"text": text, "is_lit": is_lit}

        return about | {
            "cell": f"{column_letters(place['column'])}{place['row']}",
            "letters": [column_letters(column + 1) for column in columns],
            "rows": [
                {
                    "number": row + 1,
                    "is_header": row in header,
                    "cells": [cell(row, column) for column in columns],
                }
                for row in rows
            ],
        }

    def _tax_ids(self) -> set[str]:
        """Those of excluded and replaced rows too, which are still in the sheet."""
        ids = pl.concat(part.all_rows[_TAX_ID] for part in self.parts).drop_nulls().unique()
        return set(map(bare, ids)) - {""}


def find_contract(tape: Tape, project: str | None, contract: str) -> Contract | None:
    parts, assembled = open_edition(tape.edition)
    own = assembled.snapshot.rows.filter(
        pl.col("project").eq_missing(project), pl.col("contract") == contract
    )
    rows = with_balances(own, tape.as_of).sort("due_date", maintain_order=True).collect()
    return Contract(parts, rows) if len(rows) else None


def _hidden(text: str, known: set[str], *, is_id: bool) -> str:
    hidden = without_tax_ids(text, known)
    return masked(text) if is_id and hidden == text and any(map(str.isdigit, text)) else hidden


def _around(middle: int, reach: int, size: int) -> range:
    return range(max(0, middle - reach), min(size, middle + reach + 1))


def _header_row(book: Book, sheet: Sheet, at: tuple[int, int], header: str | None) -> list[int]:
    if not header or at[1] >= sheet.cells.shape[1]:
        return []
    codes = (book.values == header.split(LEVELS)[-1]).arg_true().to_numpy()
    return [int(row) for row in np.flatnonzero(np.isin(sheet.cells[: at[0], at[1]], codes))[-1:]]
