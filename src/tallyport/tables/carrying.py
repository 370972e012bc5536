"""Blanks that mean "same as above"."""

from __future__ import annotations

import numpy as np
import polars as pl

from tallyport.core.schema import Schema
from tallyport.tables.findings import AT, TEXT
from tallyport.tables.table import Column, Table
from tallyport.tables.texts import Kind
from tallyport.tables.vocabulary import Vocabulary


def carry_down(
    table: Table, columns: dict[str, Column], schema: Schema, vocabulary: Vocabulary
) -> dict[str, Column]:
    """Only what names a row is carried: an amount or an optional value may really be empty."""
    leading = set()
    for column in table.own_columns:
        if not column.is_written_once:
            break
        leading.add(column)
    dittos = table.columns[0].texts.values.str.to_lowercase().is_in(vocabulary.listed("dittos"))
    carried = {}
    for name, column in columns.items():
        spec = schema.mappable[name]
        if dittos.gather(column.distinct).any() and column.is_tabular:
            own = np.where(dittos.to_numpy()[column.cells], 0, np.arange(len(table)))
            column = column.taken_from(np.maximum.accumulate(own), table.rows)
        if schema.group:
            carries = name in schema.group.key and column.is_written_once and column.is_tabular
        else:
            carries = columns[name] in leading and spec.type in ("text", "date", "choice")
        carried[name] = column.filled_down(table.rows) if carries else column
    return carried


def group_headings(
    table: Table, written: dict[str, Column], carried: dict[str, Column], schema: Schema
) -> np.ndarray:
    """Rows that only open a group: they have none of its rows' values, and the rest follow."""
    own = [column for name, column in written.items() if not schema.is_shared(name)]
    keys = [name for name in schema.group.key if name in written] if schema.group else []
    is_full = (c.texts.kinds[c.distinct].min() > Kind.PLACEHOLDER for c in own)
    if not own or not keys or any(is_full):
        return np.zeros(len(table), bool)
    bare: np.ndarray = np.all([column.kinds <= Kind.PLACEHOLDER for column in own], axis=0)
    starts = np.any([np.diff(carried[key].cells, prepend=-1) != 0 for key in keys], axis=0)
    headings: np.ndarray = bare & starts & ~np.append(starts[1:], True)
    # Where few groups open so, it is a first record that lacks its values.
    return headings if headings.sum() > max(1, 0.5 * starts.sum()) else np.zeros_like(bare)


def share_within_groups(rows: pl.DataFrame, schema: Schema, places: dict[str, int]) -> pl.DataFrame:
    """A value that the group shares need stand on only one of its rows."""
    if schema.group is None:
        return rows
    keys = [key for key in schema.group.key if key in rows]
    partly = [
        name
        for name in schema.group.fields
        if name in rows and 0 < rows[name].null_count() < len(rows) and TEXT + name not in rows
    ]
    if not keys or not partly:
        return rows
    numbered = rows.select(*keys, *partly).with_row_index("_number")
    sources = numbered.select(
        pl.when(pl.col(name).is_not_null()).then("_number").min().over(keys).alias(name)
        for name in partly
    )
    for name in partly:
        lacking = rows[name].is_null() & sources[name].is_not_null()
        if lacking.any():
            index = pl.when(lacking).then(sources[name]).otherwise(pl.int_range(pl.len()))
            at = f"{AT}.{name}"
            own = pl.col(at) if at in rows else pl.col(AT) + places.pop(name)
            rows = rows.with_columns(pl.col(name).gather(index), own.gather(index).alias(at))
    return rows
