"""A second table that says more about the main one's rows, or that sums them up."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import nlargest
from itertools import combinations

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tallyport.core.headers import SHEET, name_key
from tallyport.core.text import fold
from tallyport.tables.finding.totals import TOLERANCE
from tallyport.tables.formats import likely_sizes, sizes_of
from tallyport.tables.table import Column, Mismatch, Table, merge_skipped
from tallyport.tables.texts import EMPTY, Kind
from tallyport.tables.vocabulary import Vocabulary

_MOST_PAIRS = 6


@dataclass(frozen=True, slots=True)
class Link:
    keys: list[tuple[Column, Column]]
    """Columns of the main table, each with its like in the other."""
    rows: NDArray[np.int64]
    """For each of the main table's records, the other's record, or -1."""
    repeated: NDArray[np.bool_]
    """The other's records whose key an earlier one has."""


class Linker:
    """Links other tables to a main one, and looks at each column only once for them all."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._keys: dict[Column, _Key | None] = {}

    def find_link(self, main: Table, other: Table) -> Link | None:
        """The fewest columns that tell the other's rows apart and that the main table has too."""
        ours, theirs = (
            [key for column in table.columns if (key := self._as_key(column))]
            for table in (main, other)
        )
        if not (ours and theirs):
            return None
        likeliest = nlargest(_MOST_PAIRS, _likenesses(ours, theirs), key=lambda found: found[0])
        return _best_link([(one, two) for _, one, two in likeliest])

    def _as_key(self, column: Column) -> _Key | None:
        if column not in self._keys:
            self._keys[column] = _Key(column, self._vocabulary) if _could_be_key(column) else None
        return self._keys[column]


class _Key:
    def __init__(self, column: Column, vocabulary: Vocabulary) -> None:
        self.column = column
        # One sheet may have kept the zeros that the other lost.
        texts = column.texts.values.gather(column.distinct).str.to_lowercase()
        self.texts = texts.str.replace(r"^0+(\d)", "$1").replace("", None)
        """For each of the column's distinct texts."""
        self.values = self.texts.drop_nulls().unique()
        self.count_with_blank = self.texts.n_unique()
        self.is_numeric = bool((column.kinds == Kind.NUMBER).all())
        self.name = name_key(column.label)
        concepts = {one for token in vocabulary.tokens(column.label) for one in token.concepts}
        self.concepts = concepts - {"number", "code", "name"}


def _likenesses(ours: list[_Key], theirs: list[_Key]) -> Iterator[tuple[float, _Key, _Key]]:
    counts = _shared(ours, theirs) if len(ours) < len(theirs) else _shared(theirs, ours).T
    for one, row in zip(ours, counts, strict=True):
        size = len(one.values)
        for at in np.flatnonzero(2 * row >= size).tolist():
            two, shared = theirs[at], int(row[at])
            covered, covering = shared / size, shared / two.count_with_blank
            named = one.name == two.name or bool(one.concepts & two.concepts)
            if named or (covered >= 0.8 and not (one.is_numeric and covering < 0.9)):
                yield named + covered + covering, one, two


def _shared(few: list[_Key], many: list[_Key]) -> NDArray[np.intp]:
    """How many values each of the few has in common with each of the many."""
    values = pl.concat([key.values for key in many], rechunk=True)
    owners = np.repeat(np.arange(len(many)), [len(key.values) for key in many])
    found = (values.is_in(key.values.implode()).to_numpy() for key in few)
    return np.array([np.bincount(owners[is_in], minlength=len(many)) for is_in in found])


def _best_link(pairs: list[tuple[_Key, _Key]]) -> Link | None:
    best = None
    for keys in (keys for size in (1, 2, 3) for keys in combinations(pairs, size)):
        if best and len(keys) > len(best.keys) and not best.repeated.any():
            break
        right = _key_frame([two for _, two in keys])
        repeated = ~right.select(pl.struct(pl.all()).is_first_distinct()).to_series().to_numpy()
        if repeated.mean() <= 0.05 and (best is None or repeated.sum() < best.repeated.sum()):
            left = _key_frame([one for one, _ in keys])
            numbered = right.with_row_index("row").filter(~repeated)
            rows = left.join(numbered, on=left.columns, how="left", maintain_order="left")["row"]
            columns = [(one.column, two.column) for one, two in keys]
            best = Link(columns, rows.cast(pl.Int64).fill_null(-1).to_numpy(), repeated)
    return best


def _could_be_key(column: Column) -> bool:
    kinds = column.texts.kinds[column.distinct]
    sizes = sizes_of(column.texts, column.distinct, ".")
    has_cents = (sizes % 1 > 0).any()
    return not (column.is_empty or has_cents or (kinds == Kind.DATE).mean() > 0.5)


def _key_frame(keys: list[_Key]) -> pl.DataFrame:
    columns = {}
    for number, key in enumerate(keys):
        cells = key.texts.gather(key.column.positions)
        columns[str(number)] = cells.forward_fill() if key.column.is_written_once else cells
    return pl.DataFrame(columns)


def join(main: Table, other: Table, link: Link, *, sheet: str) -> Table:
    found = link.rows >= 0
    keys = [two for _, two in link.keys]
    added = []
    for column in other.columns:
        if column in keys or column.name == SHEET:
            continue
        whole = column.filled_down(other.rows) if column in other.section_columns else column
        taken = whole.taken_from(link.rows, other.rows)
        twin = main.column(column.name)
        if twin and np.array_equal(twin.cells[found], taken.cells[found]):
            continue
        name = f"{sheet} > {column.name}" if twin else column.name
        added.append(replace(taken, name=name, cells=np.where(found, taken.cells, EMPTY)))
    used = np.zeros(len(other), bool)
    used[link.rows[found]] = True
    account = other.without(~used, "matches no row").set_aside("joined")
    return replace(
        main,
        columns=[*main.columns, *added],
        skipped=merge_skipped([main.skipped, account]),
        titles=[*main.titles, *other.titles],
        notes=[*main.notes, *other.notes],
    )


def is_summary(other: Table, link: Link | None, *, sheet: str, vocabulary: Vocabulary) -> bool:
    named = re.search(vocabulary.pattern("summaries"), fold(" ".join([sheet, *other.titles])))
    return bool(named) or (link is not None and any(one.name == SHEET for one, _ in link.keys))


def summary_mismatches(main: Table, other: Table, link: Link) -> list[Mismatch]:
    """Where most of a summary's column gives the main table's sums, all of it must."""
    texts, found = main.columns[0].texts, link.rows >= 0

    def numeric(table: Table) -> list[Column]:
        return [column for column in table.columns if (column.kinds == Kind.NUMBER).any()]

    sums = {
        column.name: np.bincount(
            link.rows[found], np.nan_to_num(likely_sizes(column))[found], len(other)
        )
        for column in numeric(main)
    }
    mismatches = []
    for column in numeric(other) if sums else []:
        printed, places = likely_sizes(column), column.places_in(other.rows)
        agrees = {n: (np.abs(s - printed) <= TOLERANCE) & (printed != 0) for n, s in sums.items()}
        name = max(agrees, key=lambda name: agrees[name].sum())
        if agrees[name].mean() >= 0.5:
            mismatches += [
                Mismatch(
                    name, int(places[at]), texts[column.cells[at]], printed[at], sums[name][at]
                )
                for at in np.flatnonzero(np.abs(sums[name] - printed) > TOLERANCE).tolist()
            ]
    return mismatches
