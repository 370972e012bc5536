"""A second table that says more about the main one's rows, or that sums them up."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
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


def find_link(main: Table, other: Table, vocabulary: Vocabulary) -> Link | None:
    """The fewest columns that tell the other table's rows apart and that the main one has too."""
    ours = {column: _key_texts(column) for column in main.columns if _could_be_key(column)}
    theirs = {column: _key_texts(column) for column in other.columns if _could_be_key(column)}
    ranked = []
    for one, texts in ours.items():
        for two, others in theirs.items():
            shared = int(texts.drop_nulls().unique().is_in(others.implode()).sum())
            covered, covering = shared / texts.drop_nulls().n_unique(), shared / others.n_unique()
            named = _are_named_alike(one, two, vocabulary)
            by_chance = not named and (one.kinds == Kind.NUMBER).all() and covering < 0.9
            if covered >= (0.5 if named else 0.8) and not by_chance:
                ranked.append((named + covered + covering, one, two))
    pairs = [(one, two) for _, one, two in sorted(ranked, key=lambda r: -r[0])[:_MOST_PAIRS]]
    best = None
    for keys in (keys for size in (1, 2, 3) for keys in combinations(pairs, size)):
        if best and len(keys) > len(best.keys) and not best.repeated.any():
            break
        right = _key_frame([(two, theirs[two]) for _, two in keys])
        repeated = ~right.select(pl.struct(pl.all()).is_first_distinct()).to_series().to_numpy()
        if repeated.mean() <= 0.05 and (best is None or repeated.sum() < best.repeated.sum()):
            left = _key_frame([(one, ours[one]) for one, _ in keys])
            numbered = right.with_row_index("row").filter(~repeated)
            rows = left.join(numbered, on=left.columns, how="left", maintain_order="left")["row"]
            best = Link(list(keys), rows.cast(pl.Int64).fill_null(-1).to_numpy(), repeated)
    return best


def _could_be_key(column: Column) -> bool:
    kinds = column.texts.kinds[column.distinct]
    sizes = sizes_of(column.texts, column.distinct, ".")
    has_cents = (sizes % 1 > 0).any()
    return not (column.is_empty or has_cents or (kinds == Kind.DATE).mean() > 0.5)


def _key_texts(column: Column) -> pl.Series:
    """For each distinct text. One sheet may have kept the zeros that the other lost."""
    texts = column.texts.values.gather(column.distinct).str.to_lowercase()
    return texts.str.replace(r"^0+(\d)", "$1").replace("", None)


def _key_frame(keys: list[tuple[Column, pl.Series]]) -> pl.DataFrame:
    columns = {}
    for number, (column, texts) in enumerate(keys):
        cells = texts.gather(column.positions)
        columns[str(number)] = cells.forward_fill() if column.is_written_once else cells
    return pl.DataFrame(columns)


def _are_named_alike(one: Column, two: Column, vocabulary: Vocabulary) -> bool:
    ours, theirs = (
        {concept for token in vocabulary.tokens(column.label) for concept in token.concepts}
        for column in (one, two)
    )
    return name_key(one.label) == name_key(two.label) or bool(
        ours & theirs - {"number", "code", "name"}
    )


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
