"""The tables in one sheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from tallyport.core.headers import LEVELS, SHEET, name_key
from tallyport.tables.book import Book, place_of
from tallyport.tables.finding.banners import banner_columns
from tallyport.tables.finding.grid import Grid, Rows
from tallyport.tables.finding.header import Header, find_header
from tallyport.tables.finding.roles import Body, Role, assign_roles
from tallyport.tables.finding.totals import settle_totals
from tallyport.tables.table import Column, Table
from tallyport.tables.texts import Kind
from tallyport.tables.vocabulary import Vocabulary

_MOST_TABLES = 200
_MOST_NOTES = 200


def tables_in(
    book: Book,
    position: int,
    vocabulary: Vocabulary,
    *,
    header_row: int | None = None,
    outlines: bool = True,
) -> Iterator[Table]:
    """From the top down. What is in no table comes last, as a table with no columns."""
    sheet = book.sheets[position]
    kinds = book.texts.kinds[sheet.cells]
    columns = _main_columns(kinds > Kind.EMPTY)
    cells = sheet.cells
    if len(columns) < cells.shape[1]:
        cells, kinds = cells[:, columns], kinds[:, columns]
    grid = Grid(sheet, position, 0, columns, cells, kinds, book.texts, vocabulary)
    at = header_row - 1 if header_row and cells[header_row - 1 : header_row].any() else None
    for _ in range(_MOST_TABLES):
        if not (header := find_header(grid, at=at)):
            break
        body = assign_roles(grid, header)
        yield _table(grid, header, body, outlines=outlines)
        grid, at = grid.below(len(body.roles)), None
    if len(grid):
        filled = sheet.cells[grid.top :].any(axis=1)
        rows = place_of(position, grid.top + np.arange(len(grid)))
        notes = [grid.line(row) for row in np.flatnonzero(filled)[:_MOST_NOTES]]
        skipped = {"in no table": rows[filled], "empty": rows[~filled]}
        yield Table([], rows[:0], skipped, notes=notes)


def _main_columns(filled: np.ndarray) -> Rows:
    """The columns in use, but for those of a smaller table that stands beside the main one."""
    used = np.flatnonzero(filled.any(axis=0))
    cuts = [0, *(np.flatnonzero(np.diff(used) > 1) + 1), len(used)]
    blocks = [used[start:end] for start, end in pairwise(cuts)]
    if len(blocks) < 2:
        return used
    main = max(blocks, key=lambda block: filled[:, block].sum())
    main_rows = filled[:, main].any(axis=1)

    def is_apart(block: Rows) -> bool:
        full = np.flatnonzero(filled[:, block].sum(axis=1) > 1)
        unbroken = len(full) > 2 and full[-1] - full[0] < 1.2 * len(full)
        return bool(unbroken and len(full) < 0.5 * main_rows.sum() and block[0] > main[0])

    return np.concatenate([block for block in blocks if block is main or not is_apart(block)])


def _table(grid: Grid, header: Header, body: Body, *, outlines: bool) -> Table:
    names = _unique_names(grid, header)
    reconciled = settle_totals(grid, body, names, outlines=outlines)
    roles = body.roles
    records = np.flatnonzero(roles == Role.RECORD)
    unbroken = len(records) and records[-1] - records[0] == len(records) - 1
    cells = grid.cells[records[0] : records[-1] + 1] if unbroken else grid.cells[records]
    columns = [
        Column(name, np.ascontiguousarray(cells[:, at]), int(grid.columns[at]), grid.texts)
        for at, name in enumerate(names)
        if header.names[at] or cells[:, at].any()
    ]
    columns += banner_columns(grid, body, records)
    rows = grid.place(records)
    if grid.sheet.name:
        name = np.repeat(grid.texts.add([grid.sheet.name]), len(records))
        columns.append(Column(SHEET, name, np.repeat(grid.place(-grid.top), len(rows)), grid.texts))

    def lines(role: Role) -> list[str]:
        return [grid.line(row) for row in np.flatnonzero(roles == role)[:_MOST_NOTES]]

    skipped = {
        Role(role).reason: grid.place(np.flatnonzero(roles == role))
        for role in np.unique(roles[roles != Role.RECORD]).tolist()
    }
    return Table(
        columns,
        rows,
        skipped,
        lines(Role.TITLE),
        lines(Role.NOTE),
        reconciled.mismatches,
        reconciled.agreed,
        _first_part(body, records),
    )


def _unique_names(grid: Grid, header: Header) -> list[str]:
    names, seen = [], Counter[str]()
    for position, labels in zip(grid.columns.tolist(), header.names, strict=True):
        # Only the places that are no column may start with @.
        name = LEVELS.join(labels).lstrip("@") or f"(column {position + 1})"
        seen[name_key(name)] += 1
        names.append(name if seen[name_key(name)] == 1 else f"{name} #{seen[name_key(name)]}")
    return names


def _first_part(body: Body, records: Rows) -> int | None:
    """A gap, a new title and the header again: to the eye, that is another table."""
    roles = body.roles
    if Role.TITLE not in roles or not len(records):
        return None
    for row in np.flatnonzero(roles == Role.PAGE_HEADER)[:20].tolist():
        count = int(np.searchsorted(records, row))
        between = roles[records[count - 1] : row] if count else roles[:0]
        titled = Role.HEADING in between or (Role.BANNER in between and between[-1] == Role.EMPTY)
        if titled and Role.EMPTY in between and count < len(records):
            return count
    return None
