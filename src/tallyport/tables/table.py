"""A table that was found: named columns of cells, and an account of every other row."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tallyport.core.headers import BANNER, SHEET, is_tabular, name_key
from tallyport.tables.book import Places
from tallyport.tables.texts import EMPTY, Codes, Kind, Texts


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    """Its header, `Top > Sub` for two rows, or an `@` place that is no column of the sheet."""
    cells: Codes
    places: int | Places
    """The column's position where each cell is in its own record's row, or else each place."""
    texts: Texts

    @property
    def is_tabular(self) -> bool:
        return is_tabular(self.name)

    @property
    def is_banner(self) -> bool:
        return self.name.startswith(BANNER)

    @property
    def is_telling(self) -> bool:
        """The name of a file's only sheet says nothing about its rows, unless a person says so."""
        return self.name != SHEET or len(self.distinct) > 1

    @property
    def label(self) -> str:
        """The words that the file has for it."""
        return self.name.partition(":")[2] if self.name.startswith("@") else self.name

    @cached_property
    def distinct(self) -> Codes:
        if 100 * len(self.cells) < len(self.texts):  # A short column in a large book.
            return np.unique(self.cells).astype(np.int32)
        seen = np.zeros(len(self.texts), bool)
        seen[self.cells] = True
        return np.flatnonzero(seen).astype(np.int32)

    @cached_property
    def positions(self) -> Codes:
        """For each cell, where its text stands in `distinct`."""
        lookup = np.zeros(len(self.texts), np.int32)
        lookup[self.distinct] = np.arange(len(self.distinct))
        return lookup[self.cells]

    @property
    def kinds(self) -> NDArray[np.uint8]:
        return self.texts.kinds[self.cells]

    @cached_property
    def is_empty(self) -> bool:
        return bool((self.texts.kinds[self.distinct] <= Kind.PLACEHOLDER).all())

    @cached_property
    def is_written_once(self) -> bool:
        """Whether blanks mean "same as above": many are blank, and no value is written twice."""
        filled = self.cells != EMPTY
        if not len(filled) or not filled[0] or filled.mean() > 0.85:
            return False
        repeats = filled[1:] & (self.cells[1:] == self.cells[:-1])
        return bool(repeats.sum() <= 0.05 * filled.sum())

    def samples(self, count: int = 3) -> list[str]:
        filled = self.cells[self.kinds > Kind.PLACEHOLDER][:2000]
        return [self.texts[code] for code in list(dict.fromkeys(filled.tolist()))[:count]]

    def places_in(self, rows: Places) -> Places:
        return rows + self.places if isinstance(self.places, int) else self.places

    def take(self, index: Any) -> Column:
        places = self.places if isinstance(self.places, int) else self.places[index]
        return replace(self, cells=self.cells[index], places=places)

    def taken_from(self, index: Any, rows: Places) -> Column:
        """With each record's cell coming from the record at `index`."""
        return replace(self, cells=self.cells[index], places=self.places_in(rows)[index])

    def filled_down(self, rows: Places) -> Column:
        own = np.where(self.cells != EMPTY, np.arange(len(rows)), 0)
        return self.taken_from(np.maximum.accumulate(own), rows)


@dataclass(frozen=True, slots=True)
class Mismatch:
    """A printed total that its rows do not add up to."""

    column: str | None
    place: int
    printed: str
    size: float
    summed: float

    @property
    def written_sum(self) -> str:
        """With the printed total's own marks, so that the two can be compared."""
        before_comma = "".join(filter(str.isdigit, self.printed.partition(",")[0]))
        has_marks = "," in self.printed or "." in self.printed
        written = f"{self.summed:,.2f}"
        if has_marks and before_comma == f"{abs(self.size) // 1:.0f}":
            return written.translate(str.maketrans(".,", ",."))
        return written


@dataclass(frozen=True, eq=False)
class Table:
    columns: list[Column]
    rows: Places
    skipped: dict[str, Places] = field(default_factory=dict)
    """The rows that are no records, by reason."""
    titles: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    mismatches: list[Mismatch] = field(default_factory=list)
    reconciled: frozenset[str] = frozenset()
    """The columns that agree with a printed total."""
    first_part: int | None = None
    """How many records stand before the header comes again under another title."""
    partial: frozenset[str] = frozenset()
    """The columns that some of its sheets lack."""

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def own_columns(self) -> list[Column]:
        return [column for column in self.columns if not column.name.startswith("@")]

    @cached_property
    def section_columns(self) -> list[Column]:
        """Leading names that head runs of rows. A figure, or a name with a few gaps, does not."""

        def heads_runs(column: Column) -> bool:
            filled = column.kinds[column.cells != EMPTY]
            is_sparse = column.is_written_once and 2 * len(filled) <= len(self)
            return is_sparse and bool((filled == Kind.TEXT).all())

        return list(takewhile(heads_runs, self.own_columns))

    def column(self, name: str) -> Column | None:
        return self._by_name.get(name) or self._by_key.get(name_key(name))

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in reversed(self.columns)}

    @cached_property
    def _by_key(self) -> dict[str, Column]:
        return {name_key(column.name): column for column in reversed(self.columns)}

    def take(self, index: Any) -> Table:
        columns = [column.take(index) for column in self.columns]
        return replace(self, columns=columns, rows=self.rows[index])

    def without(self, dropped: NDArray[np.bool_], reason: str) -> Table:
        if not dropped.any():
            return self
        skipped = merge_skipped([self.skipped, {reason: np.unique(self.rows[dropped])}])
        return replace(self.take(~dropped), skipped=skipped)

    def set_aside(self, reason: str) -> dict[str, Places]:
        """Its account when none of its rows is a record."""
        return merge_skipped([self.skipped, {reason: np.unique(self.rows)}])


def merge_skipped(accounts: Iterable[dict[str, Places]]) -> dict[str, Places]:
    lists: dict[str, list[Places]] = {}
    for account in accounts:
        for reason, places in account.items():
            lists.setdefault(reason, []).append(places)
    return {reason: np.concatenate(parts) for reason, parts in lists.items()}
