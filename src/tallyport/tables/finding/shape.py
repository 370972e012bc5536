"""What a table's records are usually like, and how each row compares."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from tallyport.tables.dates import read_stamp
from tallyport.tables.finding.grid import Grid, value_columns
from tallyport.tables.texts import Kind, Mask

_SAMPLED = 5000


class Shape:
    def __init__(self, grid: Grid, rows: NDArray[np.intp]) -> None:
        kinds, self._grid = grid.kinds, grid
        sampled = rows[:: max(1, len(rows) // _SAMPLED)]
        sample = kinds[sampled]
        self.typed = value_columns(sample)
        self.values = np.count_nonzero((kinds >= Kind.NUMBER) & self.typed, axis=1)
        valued = sample[self.values[sampled] > 0]
        usual = valued if len(valued) else sample
        if not len(usual):
            usual = np.zeros((1, kinds.shape[1]), np.uint8)
        self.usual_columns: Mask = (usual > Kind.EMPTY).mean(axis=0) >= 0.6
        self.text_columns: Mask = (usual == Kind.TEXT).any(axis=0) & ~self.typed
        self.usual_kinds = usual_kinds(usual)
        self.usual_words = float(np.median(np.isin(usual, (Kind.TEXT, Kind.DATE)).sum(axis=1)))
        self.numbered_days = _numbered_days(grid, rows[:_SAMPLED], self.usual_columns)
        self.dated = bool(
            (usual == Kind.DATE).any(axis=1).mean() >= 0.5 or self.numbered_days.any()
        )
        self.words = np.count_nonzero(kinds == Kind.TEXT, axis=1)
        self.dates = np.count_nonzero(kinds == Kind.DATE, axis=1)
        self.misplaced = np.count_nonzero(kinds[:, self.typed] == Kind.TEXT, axis=1)
        self.lacking = np.count_nonzero(kinds[:, self.usual_columns] == Kind.EMPTY, axis=1)
        plain = sampled[(self.values[sampled] > 0) & (self.misplaced[sampled] == 0)]
        self.forms = grid.code_forms(plain[:: 1 + len(plain) // 300])

    def thin(self) -> Mask:
        few_words = self.words + self.dates <= max(1, min(2, self.usual_words - 1))
        unlike = (self.lacking > 0) | (self.misplaced > 0)
        thin: Mask = few_words & unlike & (self.values > 0) & (self.dates == 0)
        thin &= ~self._grid.cells[:, self.numbered_days].any(axis=1)
        return thin

    def worded(self) -> Mask:
        grid = self._grid
        is_total = grid.texts.matching(grid.vocabulary.totals_as_written)
        undated = np.flatnonzero((self.dates == 0) & (self.values > 0))
        worded = np.zeros(len(grid), bool)
        worded[undated] = is_total[grid.cells[undated]].any(axis=1)
        # With a date too, the word must stand alone, in a row that lacks a record's names.
        names = self.usual_columns & self.text_columns
        for column in np.flatnonzero(self.text_columns).tolist() if is_total.any() else []:
            rows = np.flatnonzero(is_total[grid.cells[:, column]] & (self.dates > 0))
            if column not in self.forms:
                rows = rows[(self.words[rows] == 1) & ~grid.cells[rows][:, names].all(axis=1)]
            worded[rows] = [
                grid.vocabulary.is_only_total(grid.text(row, column)) for row in rows.tolist()
            ]
        return worded

    def fitting(self, rows: NDArray[np.intp]) -> Mask:
        """Those that have a value, and mostly cells of the kinds that records have."""
        same = (self._grid.kinds[rows] == self.usual_kinds)[:, self.usual_columns]
        fitting: Mask = (self.values[rows] > 0) & (same.sum(axis=1) >= max(2, 0.6 * same.shape[1]))
        fitting &= self.misplaced[rows] < 2
        return fitting

    def odd(self) -> Mask:
        if not self.typed.any():
            return np.asarray(self.words + self.dates < 2)
        odd: Mask = (self.values == 0) | (self.misplaced > 0)
        # A lone number or date beside a label, as in a footer.
        odd |= (self.values == 1) & (self.words <= 1) & (self.lacking > 1)
        return odd


def usual_kinds(kinds: NDArray[np.uint8]) -> NDArray[np.intp]:
    """Each column's commonest kind of cell."""
    commonest: NDArray[np.intp] = np.argmax([(kinds == kind).sum(axis=0) for kind in Kind], axis=0)
    return commonest


def _numbered_days(grid: Grid, rows: NDArray[np.intp], usual: Mask) -> Mask:
    """The columns of dates that are written as plain numbers."""
    found = np.zeros(len(usual), bool)
    for column in np.flatnonzero(usual):
        codes = np.unique(grid.cells[rows[:300], column])
        texts = [grid.texts[code] for code in codes[grid.texts.kinds[codes] == Kind.NUMBER]]
        days = [stamp.dmy for text in texts if (stamp := read_stamp(text, bare=text.isdigit()))]
        years = [day.year for day in days if day]
        found[column] = len(texts) > 2 and len(years) == len(texts) and np.ptp(years) < 40
    return found
