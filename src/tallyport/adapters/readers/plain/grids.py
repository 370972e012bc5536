"""A web page's tables: side by side on the page, and as a sheet of cells."""

from __future__ import annotations

from collections import Counter, defaultdict
from itertools import accumulate, groupby

from tallyport.adapters.readers import limits
from tallyport.adapters.readers.looks.marking import written
from tallyport.adapters.readers.looks.shapes import Look, SheetLooks, Type
from tallyport.adapters.readers.office.content import Block, Frame, Row
from tallyport.adapters.readers.plain.passages import Cell, Passage, Table
from tallyport.tables.book import Merge

_WIDEST_SPAN, _TALLEST_SPAN = 100, 1000
_WIDEST_COLUMN, _PADDING = 300.0, 24.0
_LETTER = 0.6
"""A generous width of one letter, in type heights."""


class Spans:
    """Gives each cell its column, beside those that reach down from the rows above."""

    def __init__(self) -> None:
        self._covered_until: dict[int, int] = {}
        self._next = 0

    @property
    def is_open(self) -> bool:
        return self._next > 0

    def take(self, row: int, rowspan: str | None, colspan: str | None) -> tuple[int, int, int, int]:
        while self._covered_until.get(self._next, -1) >= row:
            self._next += 1
        column = self._next
        down, across = _count(rowspan, _TALLEST_SPAN), _count(colspan, _WIDEST_SPAN)
        self._next += across
        limits.check_sheet(row + 1, self._next, cells_before=0)
        self._covered_until |= dict.fromkeys(range(column, self._next), row + down - 1)
        return row, column, down, across

    def end_row(self) -> None:
        self._next = 0


def holds_data(table: Table) -> bool:
    filled = Counter(cell.row for cell in table.cells if cell.passages)
    full = [cell for cell in table.cells if cell.passages and filled[cell.row] > 1]
    is_terse = 2 * sum(len(cell.passages) == 1 for cell in full) > len(full)
    return not table.has_tables and is_terse and len({cell.row for cell in full}) > 1


def rows_of(table: Table) -> list[Block]:
    """Columns are as wide as their text. A cell alone in a frame's row takes the whole width."""
    filled = (cell for cell in table.cells if cell.passages)
    rows = [list(cells) for _, cells in groupby(filled, key=lambda cell: cell.row)]
    widths: dict[int, float] = defaultdict(float)
    for cell in (cell for row in rows if len(row) > 1 for cell in row):
        for column in range(cell.column, cell.column + cell.across):
            widths[column] = max(widths[column], _width(cell) / cell.across)
    count = max((cell.column + cell.across for cell in table.cells), default=0)
    lefts = [0.0, *accumulate(widths[column] for column in range(count))]
    blocks: list[Block] = []
    for row in rows:
        if len(row) == 1 and not (table.is_data and widths[row[0].column] and row[0].across == 1):
            blocks += [*row[0].blocks, Row([], least_height=0 if table.is_data else 12)]
        else:
            frames = [
                Frame(c.blocks, lefts[c.column], lefts[c.column + c.across] - lefts[c.column])
                for c in row
            ]
            blocks.append(Row([*frames, Frame([], lefts[-1], 0)]))
    return blocks


def sheet_of(passages: list[Passage]) -> tuple[list[list[str]], list[Merge], SheetLooks]:
    """The tables one below the other, and every other line as a row of one cell."""
    rows: list[list[str]] = []
    merges: list[Merge] = []
    looks = SheetLooks()
    shown = (passage for passage in passages if passage.text)
    for table, own in groupby(shown, key=lambda one: one.table if one.is_tabular else None):
        if table is None:
            for passage in own:
                looks.cells[len(rows), 0] = _look([passage])
                rows.append([_standing_text(passage)])
            continue
        top = len(rows)
        rows += [[] for _ in range(table.height + 1)]
        for cell in table.cells:
            row = rows[top + cell.row]
            row += [""] * (cell.column - len(row))
            row.append("\n".join(filter(None, map(_standing_text, cell.passages))))
            looks.cells[top + cell.row, cell.column] = _look(cell.passages)
            if cell.down > 1 or cell.across > 1:
                bottom = top + min(cell.row + cell.down, table.height) - 1
                merges.append((top + cell.row, cell.column, bottom, cell.column + cell.across - 1))
    return rows, merges, looks


def _standing_text(passage: Passage) -> str:
    return written([(run.text, run.struck) for run in passage.paragraph.runs])


def _look(passages: list[Passage]) -> Look:
    pieces = [piece for passage in passages for piece in passage.colours]
    fills = Counter(fill for _, fill, _ in pieces)
    rarest = min(fills, key=lambda fill: (not fill, fills[fill]), default="")
    return Look(rarest, runs=tuple((text, Type(ink=ink)) for text, _, ink in pieces))


def _width(cell: Cell) -> float:
    longest = max(len(passage.text) * passage.size * _LETTER for passage in cell.passages)
    return min(longest, _WIDEST_COLUMN) + _PADDING


def _count(written: str | None, most: int) -> int:
    is_sound = written and written.isdecimal() and len(written) < 9
    return min(max(1, int(written or 1)), most) if is_sound else 1
