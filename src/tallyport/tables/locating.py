"""The pack's table in a book, and the partner's layout that it matches."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tallyport.core.errors import UsageError
from tallyport.core.headers import MONTH_HEADER
from tallyport.core.layouts import Rulings, TableLayout
from tallyport.tables.book import Book, Sheet
from tallyport.tables.conversion import rows_at
from tallyport.tables.finding.whole import Found, Wanted, find_whole
from tallyport.tables.mapping.decide import matching_layout
from tallyport.tables.mapping.scores import SURE
from tallyport.tables.rules import TableRules
from tallyport.tables.table import Column, Table


def locate(
    book: Book, rules: TableRules, *, layouts: Sequence[TableLayout], rulings: Rulings
) -> tuple[Found | None, TableLayout | None]:
    wanted = _wanted(rules, layouts)
    if rulings.kept_rows:
        book = replace(book, sheets=[_with_kept(sheet, rulings) for sheet in book.sheets])

    def look(sheet: str | None, header_row: int | None) -> tuple[Found | None, TableLayout | None]:
        found = find_whole(book, wanted, sheet=sheet, header_row=header_row)
        return found, matching_layout(found.table, layouts) if found else None

    if not (rulings.sheet or rulings.header_row):
        # Where a person once had to point at the table, it is looked for there first.
        for earlier in layouts:
            if (earlier.sheet or earlier.header_row) and earlier.sheet in (None, *book.sheet_names):
                found, layout = look(earlier.sheet, earlier.header_row)
                if layout is earlier:
                    return found, layout
    return look(rulings.sheet, rulings.header_row)


def _with_kept(sheet: Sheet, rulings: Rulings) -> Sheet:
    own = (cell.row - 1 for cell in rulings.kept_rows if cell.sheet in (None, sheet.name))
    return replace(sheet, kept=tuple(own))


def _wanted(rules: TableRules, layouts: Sequence[TableLayout]) -> Wanted:
    schema = rules.schema
    required = schema.required or [*schema.fields]
    types = {spec.type for spec in schema.fields.values()}

    def relevance(table: Table) -> int:
        own = [name for name in required if not schema.is_shared(name)]
        stored = [[layout.fields.get(name, "") for name in own] for layout in layouts]
        if any(all(map(table.column, headers)) for headers in stored) or table.column(MONTH_HEADER):
            return len(own) + 1
        return sum(any(rules.wording.score(name, c) >= SURE for c in table.columns) for name in own)

    def names_groups(column: Column) -> bool:
        return any(
            rules.wording.score(name, column) >= SURE
            or any(layout.fields.get(name) == column.name for layout in layouts)
            for name in required
            if schema.is_shared(name)
        )

    months = "date" in types and bool(types & {"money", "decimal", "integer"})
    outlines = not (schema.group or schema.whole_list)
    return Wanted(rules.vocabulary, relevance, names_groups, months, outlines=outlines)


def without_skipped_rows(table: Table, book: Book, rulings: Rulings) -> Table:
    for cell in (*rulings.cells, *rulings.skipped_rows, *rulings.kept_rows):
        at = rows_at(table.rows, book.sheet_names, cell.sheet, cell.row)
        if len(np.unique(table.rows[at])) > 1:
            raise UsageError(f"Several sheets have a row {cell.row}. Write SHEET!{cell.row}.")
        if not at.any() and not (rulings.sheet or rulings.header_row):
            raise UsageError(f"Row {cell.row} is no record of this table.")
    dropped = np.zeros(len(table), bool)
    for cell in rulings.skipped_rows:
        dropped |= rows_at(table.rows, book.sheet_names, cell.sheet, cell.row)
    if dropped.all():
        raise UsageError("That would skip every row. Reject the file instead.")
    return table.without(dropped, "skipped by a person")
