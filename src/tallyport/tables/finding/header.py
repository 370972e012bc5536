"""The header: which rows it takes, and the name that it gives each column."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tallyport.tables.finding.grid import Grid, value_columns
from tallyport.tables.finding.pairs import labelled_pairs, opens_with_label
from tallyport.tables.texts import Kind, Mask

_SEARCHED = 200
_SAMPLED = 3000
_MOST_ROWS = 4
_YEAR = re.compile(r"(19|20)\d\d")


@dataclass(frozen=True, slots=True)
class Header:
    rows: list[int]
    names: list[list[str]]
    """For each column, its labels from the top down."""


def find_header(grid: Grid, *, at: int | None = None) -> Header | None:
    """`at` is a row that a person says is part of the header."""
    kinds = grid.kinds[:_SAMPLED]
    typed = value_columns(kinds)
    filled = np.flatnonzero(kinds.any(axis=1))[:_SEARCHED].tolist()
    main = _main_row(grid, filled, typed) if at is None else at
    if main is None:
        return None
    rows = [main]
    for row in (row for row in filled if row > main):
        if row in grid.kept:
            break
        if row - rows[-1] > 2 or len(rows) == _MOST_ROWS or not _is_lower(grid, row, rows, typed):
            break
        rows.append(row)
    for row in (row for row in reversed(filled) if row < main):
        if rows[0] - row > 2 or len(rows) == _MOST_ROWS or not _is_upper(grid, row, rows):
            break
        rows.insert(0, row)
    return Header(rows, _names(grid, rows))


def label_share(grid: Grid, row: int, typed: Mask) -> float:
    """How much of the row stands as words over columns of numbers and dates."""
    kinds = grid.kinds[row]
    labels = (kinds == Kind.TEXT) | _periods(grid, row)
    values = (kinds >= Kind.NUMBER) & ~labels
    if (values & typed).sum() > 0.2 * (labels & typed).sum():
        return 0.0
    return float((labels & typed).sum() / max(1, typed.sum()))


def _periods(grid: Grid, row: int) -> Mask:
    """Years or months that head columns: they run one way, and no other number is among them."""
    kinds = grid.kinds[row]
    columns = np.flatnonzero(kinds >= Kind.NUMBER)
    texts = [grid.text(row, column) for column in columns.tolist()]
    years = [int(text) for text in texts if _YEAR.fullmatch(text)]
    steps = [later - earlier for earlier, later in pairwise(years)]
    in_order = len(set(years)) > 1 and max(map(abs, steps)) <= 25
    numbers_below = (grid.kinds[row + 1 : row + 200, columns] == Kind.NUMBER).sum(axis=0)
    dates_below = (grid.kinds[row + 1 : row + 200, columns] == Kind.DATE).sum(axis=0)
    is_date = kinds[columns] == Kind.DATE
    over_numbers = is_date & (numbers_below >= dates_below) & (dates_below <= 0.3 * numbers_below)
    is_year = np.array([in_order and bool(_YEAR.fullmatch(text)) for text in texts], bool)
    periods = np.zeros(len(kinds), bool)
    if len(columns) > 1 and (over_numbers | is_year).mean() > 0.8:
        periods[columns] = True
    return periods


def _main_row(grid: Grid, filled: list[int], typed: Mask) -> int | None:
    counts = (grid.kinds[:_SAMPLED] > Kind.EMPTY).sum(axis=1)
    if not (counts > 1).any():
        return None
    for row in filled if typed.any() else []:
        # Another table further down may have other columns, so only the next rows count.
        kinds = grid.kinds[row + 1 : row + 200]
        soon = kinds[kinds.any(axis=1)][:12]
        records = soon[((soon >= Kind.NUMBER) & typed).any(axis=1)]
        if not len(records) or counts[row] < max(2, 0.5 * np.median((records > 0).sum(axis=1))):
            continue
        near = typed & (records >= Kind.NUMBER).any(axis=0)
        if label_share(grid, row, near) >= 0.5 and not _is_title(grid, row):
            return row
    usual = np.median(counts[counts > 1])
    wide = [
        row for row in filled if counts[row] >= max(2, 0.5 * usual) and not _is_title(grid, row)
    ]
    # With no numbers to go by, it is the first row of words as wide as the rest.
    return next(
        (
            row
            for row in wide[:20]
            if (grid.kinds[row] == Kind.TEXT).sum() >= 0.8 * max(usual, counts[row])
        ),
        None,
    )


def _is_title(grid: Grid, row: int) -> bool:
    pairs = labelled_pairs(grid, row)
    has_colon = any(opens_with_label(grid.text(row, column)) for column in grid.filled(row)[:2])
    return 2 * len(pairs) >= 0.6 * len(grid.filled(row)) and (
        has_colon
        or bool((grid.kinds[row] >= Kind.NUMBER).any())
        or (
            any(character.isdigit() for character in grid.line(row))
            and any(_is_all_labels(grid, other) for other in (row - 1, row + 1))
        )
    )


def _is_all_labels(grid: Grid, row: int) -> bool:
    texts = [grid.text(row, column) for column in grid.filled(row)] if 0 <= row < len(grid) else []
    return len(texts) > 2 and sum(map(grid.vocabulary.knows, texts)) > 0.7 * len(texts)


def _has_a_records_code(grid: Grid, row: int, typed: Mask) -> bool:
    """The first record may have words where its values should be."""
    below = row + 1 + np.flatnonzero((grid.kinds[row + 1 : row + 50] >= Kind.NUMBER).any(axis=1))
    return any(not typed[column] for column in grid.coded(row, grid.code_forms(below)))


def _is_lower(grid: Grid, row: int, rows: list[int], typed: Mask) -> bool:
    over_values = ((grid.kinds[row] == Kind.TEXT) | _periods(grid, row)) & typed
    if _is_title(grid, row) or not label_share(grid, row, typed):
        return False
    if (grid.cells[row] == grid.cells[rows[-1]]).all() or _has_a_records_code(grid, row, typed):
        return False
    # A section's heading may stand in a column of numbers, but it stands alone.
    return bool(over_values.sum() > 1 or (over_values.any() and _faulty_names(grid, rows)))


def _is_upper(grid: Grid, row: int, rows: list[int]) -> bool:
    columns = grid.filled(row)
    first = min(column for lower in rows for column in grid.filled(lower))
    last = max(column for lower in rows for column in grid.filled(lower))
    words = (grid.kinds[row] == Kind.TEXT) | _periods(grid, row) | (grid.kinds[row] == Kind.DATE)
    if not words[columns].all() or (len(columns) == 1 and columns[0] <= first):
        return False
    # A caption over the first column is not enough to make a third row part of the header.
    if _helps(grid, row, rows, unnamed=len(rows) == 1):
        return len(columns) > 1 or not opens_with_label(grid.text(row, columns[0]))
    if rows[0] - row > 1 or any(":" in grid.text(row, column) for column in columns):
        return False
    spans = [end - column for column in columns if (end := _merged_end(grid, row, column))]
    if any(0 < span < last - first for span in spans):
        return len(columns) > 1 or grid.columns[columns[0]] + spans[0] >= grid.columns[first] + 2
    if len(columns) == 1:
        return bool(
            _periods(grid, rows[0])[columns[0]] or _is_period_run(grid, rows[0], columns[0])
        )
    short = all(len(grid.text(row, column)) <= 30 for column in columns)
    in_groups = columns[-1] < last or len(columns) > 2
    return len(rows) == 1 and short and in_groups and not grid.cells[row].all()


def _is_period_run(grid: Grid, row: int, start: int) -> bool:
    texts = [grid.text(row, column) for column in grid.filled(row) if column >= start]
    return len(texts) > 1 and all(_YEAR.match(text) for text in texts)


def _faulty_names(grid: Grid, rows: list[int], *, unnamed: bool = True) -> int:
    """How many columns repeat another's name, or have cells but no name."""
    names = [tuple(labels) for labels in _names(grid, rows)]
    used = np.count_nonzero(grid.kinds[rows[-1] + 1 : rows[-1] + 200], axis=0) * unnamed
    seen = Counter(name for name, has_cells in zip(names, used, strict=True) if name or has_cells)
    return sum(count - bool(name) for name, count in seen.items())


def _helps(grid: Grid, row: int, rows: list[int], *, unnamed: bool) -> bool:
    before = _faulty_names(grid, rows, unnamed=unnamed)
    return before > 0 and _faulty_names(grid, [row, *rows], unnamed=unnamed) < before


def _merged_end(grid: Grid, row: int, column: int) -> int | None:
    end = grid.merges.get((grid.top + row, int(grid.columns[column])))
    return int(np.searchsorted(grid.columns, end[1], side="right")) - 1 if end else None


def _names(grid: Grid, rows: list[int]) -> list[list[str]]:
    width = grid.cells.shape[1]
    names: list[list[str]] = [[] for _ in range(width)]
    starts: set[int] = set()
    for row in rows:
        columns = grid.filled(row)
        merged = {column: _merged_end(grid, row, column) for column in columns}
        spans_are_merged = any(end is not None and end > at for at, end in merged.items())
        under = np.count_nonzero(grid.cells[[lower for lower in rows if lower > row]], axis=0)
        for column in columns:
            end = merged[column] or column
            # A file that keeps no merges shows a group's label only over its first column.
            while (
                not spans_are_merged
                and under[column]
                and end + 1 < width
                and under[end + 1]
                and not grid.cells[row, end + 1]
                and end + 1 not in starts
            ):
                end += 1
            label = " ".join(grid.text(row, column).split())
            for covered in range(column, (end if row != rows[-1] or len(rows) > 1 else column) + 1):
                names[covered] += [label] * (label not in names[covered][-1:])
        starts.update(columns)
    return names
