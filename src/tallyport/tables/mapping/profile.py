"""What a column's values are like, judged on a sample of the table."""

from __future__ import annotations

from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tallyport.tables.dates import NO_DATE, without_time
from tallyport.tables.formats import likely_sizes, orders_shown, stamps_of
from tallyport.tables.table import Column, Table
from tallyport.tables.texts import EMPTY, Codes, Kind, Mask

Floats = NDArray[np.float64]
ORDINAL = r"^(?:\pL{1,10}\.? ?|[#º°] ?)?0*([0-9]{1,9})[ºª°]?(?: ?(?:/|-|de|of) ?[0-9]{1,4})?$"
"""A whole number, also as in `3/120` or `P03`."""

_RUNS, _RUN = 6, 1500


def sample_of(table: Table) -> Table:
    """Runs of neighbouring rows from all over the table, so that groups stay together."""
    if len(table) <= _RUNS * _RUN:
        return table
    starts = np.linspace(0, len(table) - _RUN, _RUNS).astype(int)
    return table.take((starts[:, None] + np.arange(_RUN)).ravel())


def share(found: Mask, among: Mask) -> float:
    return float(found[among].mean()) if among.any() else 0.0


class Profile:
    def __init__(self, column: Column) -> None:
        self.column, self.name, self._texts = column, column.name, column.texts
        self._matches: dict[str, Mask] = {}

    @cached_property
    def filled(self) -> Mask:
        return self.column.kinds > Kind.ERROR

    @cached_property
    def words(self) -> list[str]:
        """Its distinct values."""
        return [self._texts[code] for code in np.unique(self.column.cells[self.filled]).tolist()]

    def share(self, found: Mask, among: Mask | None = None) -> float:
        return share(found, self.filled if among is None else among)

    def matches(self, pattern: str) -> Mask:
        if pattern not in self._matches:
            found = self._distinct.str.contains(pattern).to_numpy()
            self._matches[pattern] = found[self.column.positions]
        return self._matches[pattern]

    def share_matching(self, pattern: str) -> float:
        return self.share(self.matches(pattern))

    @cached_property
    def _distinct(self) -> pl.Series:
        return self._texts.values.gather(self.column.distinct)

    @cached_property
    def sizes(self) -> Floats:
        """NaN where a cell is no number."""
        return likely_sizes(self.column)

    @cached_property
    def days(self) -> Floats:
        """Ordinals, and NaN where a cell is no date."""
        stamps = stamps_of(self.column, bare=True)
        order = min(orders_shown(self.column, stamps).formats, default="dmy")
        days = [stamp and stamp.day(order) for stamp in stamps]
        return np.array([day.toordinal() if day else np.nan for day in days])[self.column.positions]

    @cached_property
    def ordinals(self) -> Floats:
        numbers = self._distinct.str.extract(ORDINAL).cast(pl.Float64)
        return numbers.to_numpy()[self.column.positions]

    @cached_property
    def has_months(self) -> bool:
        """Whether some of its dates lack their day."""
        return any(stamp and stamp.month_only for stamp in stamps_of(self.column, bare=True))

    @cached_property
    def date_share(self) -> float:
        no_date = without_time(self._distinct).str.contains(NO_DATE).to_numpy()
        among = self.filled & ~no_date[self.column.positions]
        # Serial numbers have no cents; with a time of day they have many more digits.
        cents = self.matches(r"^[0-9]+[.,]([0-9][1-9]|[1-9]0?)$") & (self.column.kinds != Kind.DATE)
        return self.share(~np.isnan(self.days) & ~cents, among)

    @cached_property
    def is_plainly_dates(self) -> bool:
        return self.share(self.column.kinds == Kind.DATE) > 0.5 or (
            self.date_share > 0.95 and self.share_matching(r"^[0-9]{8}$") > 0.3
        )

    @cached_property
    def number_share(self) -> float:
        return self.share(~np.isnan(self.sizes))

    @cached_property
    def has_fractions(self) -> bool:
        return self.share(self.sizes % 1 > 0) > 0.05

    @cached_property
    def carried(self) -> Codes:
        """Its cells, with blanks that mean "same as above" filled in."""
        column = self.column
        if not column.is_written_once:
            return column.cells
        own = np.where(column.cells != EMPTY, np.arange(len(column.cells)), 0)
        return column.cells[np.maximum.accumulate(own)]

    def groups_with(self, other: Profile | None) -> NDArray[np.int64]:
        """A number for each distinct value, or for each distinct pair with the other's."""
        pairs = self.carried.astype(np.int64) * len(self._texts) + (other.carried if other else 0)
        return np.unique(pairs, return_inverse=True)[1]

    def constancy(self, groups: NDArray[np.int64]) -> float | None:
        """The share of groups of several rows in which it has one value."""
        sizes = np.bincount(groups)
        pairs = np.unique(groups[self.filled] * len(self._texts) + self.column.cells[self.filled])
        counts = np.bincount(pairs // len(self._texts), minlength=len(sizes))
        telling = (sizes > 1) & (counts > 0)
        if telling.sum() < 0.2 * (counts > 0).sum() or not telling.any():
            return None
        # A value on one row of each group is the group's only where that row is the first.
        if self.filled.sum() < 1.5 * (counts > 0).sum():
            starts = np.concatenate([[True], groups[1:] != groups[:-1]])
            return self.share(starts)
        return float((counts[telling] == 1).mean())

    def has_gaps(self, groups: NDArray[np.int64]) -> bool:
        """Whether groups have it on several of their rows but not on all, as with payments."""
        own = np.bincount(groups, self.filled & (self.sizes != 0))
        return self.share((own > 1) & (own < np.bincount(groups)), own > 0) > 0.3
