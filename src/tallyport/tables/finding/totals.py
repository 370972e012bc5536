"""Totals: found by word or by arithmetic, and reconciled with the rows that they cover."""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tallyport.core.text import fold
from tallyport.tables.finding.grid import Grid
from tallyport.tables.finding.outline import MOST_OUTLINE_ROWS, outline_totals
from tallyport.tables.finding.roles import Body, Role
from tallyport.tables.formats import marks_for, sizes_of
from tallyport.tables.table import Mismatch
from tallyport.tables.texts import Kind

Sizes = NDArray[np.float64]
TOLERANCE = 0.0501
_BOUNDARIES_TRIED = 2000


@dataclass(frozen=True, slots=True)
class Reconciled:
    mismatches: list[Mismatch]
    agreed: frozenset[str]


def settle_totals(grid: Grid, body: Body, names: list[str], *, outlines: bool) -> Reconciled:
    """Mark the rows that are totals, and check each. With `outlines`, full rows may be some."""
    end, roles = len(body.roles), body.roles
    is_record = roles == Role.RECORD
    worded, thin = body.worded[:end] & is_record, body.thin[:end] & is_record
    loose = _loose_totals(grid, body)
    if body.dated and not (worded.any() or thin.any() or loose):
        return Reconciled([], frozenset())
    columns = np.flatnonzero((grid.kinds[:end][is_record] == Kind.NUMBER).any(axis=0))
    if not len(columns):
        return Reconciled([], frozenset())
    cells = grid.cells[:end, columns]
    marks = marks_for(grid.texts, [cells[is_record, at] for at in range(len(columns))])
    sizes = np.column_stack([sizes_of(grid.texts, cells[:, at], m) for at, m in enumerate(marks)])

    roles[worded] = Role.TOTAL
    roles[_unworded_totals(sizes, roles, thin & ~worded)] = Role.TOTAL
    if outlines and not body.dated and _rows_have_names(grid, np.flatnonzero(roles == Role.RECORD)):
        roles[outline_totals(sizes, roles == Role.RECORD)] = Role.TOTAL
    roles[[row for row in grid.kept if row < end and is_record[row]]] = Role.RECORD
    whole = re.compile(grid.vocabulary.pattern("whole_totals"))
    sums = _Sums(sizes, roles)
    # "Total Gas Ltd" is a name, unless the arithmetic says otherwise.
    names_like_totals = [
        row
        for row in np.flatnonzero(worded & ~thin).tolist()
        if not _agrees(sizes[row], sums.covered(row))
        and not any(grid.vocabulary.is_only_total(grid.text(row, c)) for c in grid.filled(row))
    ]
    if names_like_totals:
        roles[names_like_totals] = Role.RECORD
        sums = _Sums(sizes, roles)

    mismatches, agreed = [], set()
    for row in np.flatnonzero(roles == Role.TOTAL).tolist():
        summed = sums.covered(row, whole=bool(whole.search(fold(grid.line(row)))))
        off = np.abs(summed - sizes[row])
        agreed.update(columns[off <= TOLERANCE].tolist())
        for at in np.flatnonzero(off > TOLERANCE).tolist():
            column = int(columns[at])
            place, printed = int(grid.place(row, column)), grid.text(row, column)
            mismatches.append(Mismatch(names[column], place, printed, sizes[row, at], summed[at]))
    for row, column, code in loose:
        size = float(sizes_of(grid.texts, np.array([code], np.int32), marks[0])[0])
        summed = sums.covered(row, printed=np.full(len(columns), size))
        nearest = float(summed[np.argmin(np.abs(summed - size))])
        if abs(nearest - size) > TOLERANCE:
            place = int(grid.place(row, column))
            mismatches.append(Mismatch(None, place, grid.texts[code], size, nearest))
    return Reconciled(mismatches, frozenset(names[column] for column in agreed))


def _rows_have_names(grid: Grid, rows: NDArray[np.intp]) -> bool:
    """In an outline each row is named; among alike rows, one may equal two others by design."""
    if len(rows) > MOST_OUTLINE_ROWS:
        return False
    names = np.where(grid.kinds[rows] == Kind.TEXT, grid.cells[rows], 0)
    return len(np.unique(names, axis=0)) > 0.7 * len(rows)


def _loose_totals(grid: Grid, body: Body) -> list[tuple[int, int, int]]:
    """Amounts labelled as the total in a title or note, in no column of the table."""
    found = [
        (row, pair)
        for row, pairs in body.pairs.items()
        if row < len(body.roles) and body.roles[row] in (Role.TITLE, Role.NOTE)
        for pair in pairs
        if grid.vocabulary.is_only_total(pair.label)
    ]
    texts = [p.value if isinstance(p.value, str) else grid.texts[p.value] for _, p in found]
    return [
        (row, pair.column, int(code))
        for (row, pair), text, code in zip(found, texts, grid.texts.add(texts), strict=True)
        # A whole number may as well be a count.
        if grid.texts.kinds[code] == Kind.NUMBER and re.search(r"[.,]\d\d?\D*$", text)
    ]


def _agrees(printed: Sizes, summed: Sizes) -> bool:
    telling = ~np.isnan(printed) & (printed != 0)
    return bool(2 * (np.abs(printed - summed)[telling] <= TOLERANCE).sum() > telling.sum())


def _unworded_totals(sizes: Sizes, roles: NDArray[np.uint8], thin: NDArray[np.bool_]) -> list[int]:
    """Thin rows that add up the rows before or after them, and others of the same form."""
    if not thin.any():
        return []
    roles = np.where(thin, Role.TOTAL, roles).astype(np.uint8)
    # Where most rows are thin, they are records, and only the others can mark a group's end.
    if thin.sum() > (roles == Role.RECORD).sum():
        return []
    sums = _Sums(sizes, roles)
    rows = np.flatnonzero(thin)
    proven = np.array([_agrees(sizes[row], sums.covered(row)) for row in rows.tolist()])
    # Small whole numbers add up by chance.
    proven &= ((np.abs(sizes[rows]) >= 100) | (sizes[rows] % 1 > 0)).any(axis=1)
    _, forms = np.unique(np.isnan(sizes[rows]), axis=0, return_inverse=True)
    usual = np.bincount(forms, weights=proven) > 0.5 * np.bincount(forms)
    found: list[int] = rows[usual[forms] | (proven & (np.bincount(forms)[forms] <= 3))].tolist()
    return found


class _Sums:
    """The running sums of the records at each row that could open or close a group."""

    def __init__(self, sizes: Sizes, roles: NDArray[np.uint8]) -> None:
        self._sizes = sizes
        is_record = roles == Role.RECORD
        edges = ~is_record & (roles != Role.PAGE_HEADER)
        edges |= np.concatenate([[False], is_record[:-1]]) & (roles == Role.PAGE_HEADER)
        before = np.cumsum(is_record) - is_record
        self._counts = np.unique(np.concatenate([[0, is_record.sum()], before[edges]]))
        self._edge_of = np.searchsorted(self._counts, before)
        records = np.nan_to_num(sizes[is_record])
        groups = np.add.reduceat(records, self._counts[:-1]) if len(records) else records
        self._sums = np.vstack([np.zeros(sizes.shape[1]), np.cumsum(groups, axis=0)])
        self._closed = np.unique(np.concatenate([[0], self._edge_of[roles == Role.TOTAL]]))

    def covered(self, row: int, *, whole: bool = False, printed: Sizes | None = None) -> Sizes:
        """The sums of the run of records, ending or starting here, that fits the row best."""
        printed = self._sizes[row] if printed is None else printed
        edge, sums = int(self._edge_of[row]), self._sums
        if whole:
            spans = np.vstack([sums[-1], sums[edge]])
        else:
            previous = self._closed[max(0, int(np.searchsorted(self._closed, edge)) - 1)]
            likeliest: Sizes = sums[edge] - sums[previous]
            if edge and not (np.abs(likeliest - printed) > TOLERANCE).any():
                return likeliest
            before = sums[edge] - sums[max(0, edge - _BOUNDARIES_TRIED) : edge]
            after = sums[edge + 1 : edge + _BOUNDARIES_TRIED] - sums[edge]
            spans = np.vstack(
                [likeliest if edge else sums[-1], sums[edge], sums[-1], before, after]
            )
        off = np.abs(spans - printed)
        agreeing = ((off <= TOLERANCE) & (printed != 0)).sum(axis=1)
        nearest = np.argmin(np.nansum(off[:3], axis=1))
        best: Sizes = spans[np.argmax(agreeing) if agreeing.any() else nearest]
        return best
