"""A book's main table with no pack: each column is typed by its own values."""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np
import polars as pl

from tallyport.core.errors import UsageError
from tallyport.core.headers import BANNER, LEVELS
from tallyport.core.layouts import Order
from tallyport.core.problems import RefusedError
from tallyport.core.text import fold
from tallyport.tables.book import Book, unpack
from tallyport.tables.finding.sheet import tables_in
from tallyport.tables.finding.stacking import stack_alike
from tallyport.tables.formats import (
    choose,
    marks_for,
    marks_shown,
    numbers_of,
    orders_shown,
    stamps_of,
)
from tallyport.tables.table import Column, Table, merge_skipped
from tallyport.tables.texts import Kind
from tallyport.tables.vocabulary import Vocabulary

_DAY_FIRST: Order = "dmy"


@dataclass(frozen=True, slots=True)
class PlainTable:
    sheet: str
    header: list[str]
    types: list[str]
    cells: pl.DataFrame
    """Numbers as plain decimals and dates in ISO form. What is neither stays as written."""
    skipped: list[tuple[int, str]]
    warnings: list[str]


def main_table(book: Book, *, sheet: str | None = None) -> PlainTable:
    vocabulary = Vocabulary()
    found = {at: _tables(book, at, vocabulary) for at in _positions(book, sheet)}
    sizes = {(at, t): len(t) * len(t.own_columns) for at in found for t in found[at]}
    if not any(sizes.values()):
        raise RefusedError("no_table", "No table was found: no header has rows under it.")
    largest, longest = max(sizes.values()), max(len(table) for _, table in sizes)
    # The first, unless it is slight beside another.
    position, table = next(
        (at, t) for (at, t), size in sizes.items() if 3 * size >= largest or 2 * len(t) > longest
    )
    others = [other.set_aside("another table") for other in found[position] if other is not table]
    if table.first_part:
        table = table.without(np.arange(len(table)) >= table.first_part, "another table")
    skipped = [
        (row, reason)
        for reason, places in merge_skipped([table.skipped, *others]).items()
        for row in unpack(places)[1].tolist()
    ]
    columns = _shown_columns(table)
    typed, warnings = _typed(columns, vocabulary)
    warnings += [
        f"Row {unpack(m.place)[1]}: the printed total is {m.printed}, "
        f"but the rows add up to {m.written_sum}."
        for m in table.mismatches[:20]
    ]
    return PlainTable(
        book.sheets[position].name,
        [_header_text(column) for column in columns],
        [kind for kind, _ in typed],
        pl.DataFrame({str(at): cells for at, (_, cells) in enumerate(typed)}),
        sorted(skipped),
        warnings,
    )


def _tables(book: Book, position: int, vocabulary: Vocabulary) -> list[Table]:
    """A new header with no title over it only carries on the same table."""
    tables: list[Table] = []
    for table in tables_in(book, position, vocabulary):
        tables[-1:] = [*tables[-1:], table] if table.titles else stack_alike([*tables[-1:], table])
    return tables


def _positions(book: Book, sheet: str | None) -> list[int]:
    if sheet is None:
        shown = [at for at, one in enumerate(book.sheets) if not one.hidden]
        return shown or list(range(len(book.sheets)))
    for same in (str, lambda name: fold(name).strip()):
        if found := [at for at, one in enumerate(book.sheets) if same(one.name) == same(sheet)]:
            return found[:1]
    names = ", ".join(f'"{name}"' for name in book.sheet_names if name) or "none with a name"
    raise UsageError(f'There is no sheet "{sheet}". The file has: {names}.')


def _shown_columns(table: Table) -> list[Column]:
    columns, leading = [], True
    for column in table.own_columns:
        leading = leading and column.is_written_once
        columns.append(column.filled_down(table.rows) if leading else column)
    return columns + [column for column in table.columns if column.name.startswith(BANNER)]


def _header_text(column: Column) -> str:
    if column.name.startswith(BANNER):
        return column.name.removeprefix(BANNER) or "Section"
    return re.sub(r"^\(column \d+\)$| #\d+$", "", column.name).replace(LEVELS, " ")


def _typed(
    columns: list[Column], vocabulary: Vocabulary
) -> tuple[list[tuple[str, pl.Series]], list[str]]:
    kinds = {column: _kind_of(column, vocabulary) for column in columns}
    numbers = [column for column in columns if kinds[column] == "number"]
    texts = columns[0].texts
    marks = dict(zip(numbers, marks_for(texts, [c.distinct for c in numbers]), strict=True))
    marks_around = {mark for c in numbers for mark in marks_shown(texts, c.distinct).formats}
    shown = {
        column: orders_shown(column, stamps_of(column, bare=True))
        for column in columns
        if kinds[column] == "date"
    }
    around = {order for one in shown.values() for order in one.formats}
    typed, warnings = [], []
    for column in columns:
        written = texts.values.gather(column.distinct)
        read, unsettled = written, None
        if column in marks:
            mark = marks[column]
            unsettled = choose(
                marks_shown(texts, column.distinct), grounds=[marks_around], guess=mark
            ).unsettled
            read = numbers_of(column, mark)
        elif column in shown:
            order = choose(shown[column], grounds=[around], guess=_DAY_FIRST)
            read, unsettled = _dates(column, order.format), order.unsettled
        if unsettled:
            example = read.filter(written == unsettled)[0]
            warnings.append(
                f'Column "{column.name}": nothing settles how to read "{unsettled}". '
                f"It was taken as {example}."
            )
        empty = Kind.EMPTY if read is written else Kind.PLACEHOLDER
        cells = read.fill_null(written).scatter(
            np.flatnonzero(texts.kinds[column.distinct] <= empty), None
        )
        typed.append((kinds[column], cells.gather(column.positions)))
    return typed, warnings


def _kind_of(column: Column, vocabulary: Vocabulary) -> str:
    counts = np.bincount(column.kinds, minlength=len(Kind))
    filled = counts[Kind.TEXT :].sum()
    if 2 * counts[Kind.DATE] > filled:
        return "date"
    if 2 * counts[Kind.NUMBER] <= filled:
        return "text"
    if any("date" in token.concepts for token in vocabulary.tokens(column.name)):
        stamps = stamps_of(column, bare=True)
        if sum(map(bool, stamps)) >= 0.8 * len(stamps) - 1 and any(stamps):
            return "date"
    has_zeros = column.texts.values.gather(column.distinct).str.contains(r"^0\d+$").any()
    return "text" if has_zeros else "number"


def _dates(column: Column, order: Order) -> pl.Series:
    days = [stamp and stamp.day(order) for stamp in stamps_of(column, bare=True)]
    return pl.Series([day and day.isoformat() for day in days], dtype=pl.String)
