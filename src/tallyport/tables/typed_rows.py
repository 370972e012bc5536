"""A mapped table as rows with every field of the pack."""

from __future__ import annotations

import numpy as np
import polars as pl

from tallyport.tables.carrying import carry_down, group_headings, share_within_groups
from tallyport.tables.conversion import Converter, type_of
from tallyport.tables.findings import AT, EXTRA, PERSON, TEXT
from tallyport.tables.mapping.decide import Mapped
from tallyport.tables.rules import TableRules
from tallyport.tables.table import Table


def typed_rows(
    table: Table, mapped: Mapped, converter: Converter
) -> tuple[pl.DataFrame, dict[str, int], np.ndarray]:
    rules = converter.rules
    columns = carry_down(table, mapped.columns, rules.schema, rules.vocabulary)
    series, positions = {AT: pl.Series(table.rows)}, {}
    for name, column in columns.items():
        series |= converter.convert(name, column)
        if isinstance(column.places, int):
            positions[name] = column.places
        else:
            series[f"{AT}.{name}"] = pl.Series(column.places)
    for column in table.columns:
        is_kept = (column.is_tabular or column.is_banner) and not column.is_empty
        if is_kept and column not in (mapped.columns.get(name) for name in rules.schema.fields):
            texts = column.texts.values.gather(column.distinct).replace("", None)
            series[EXTRA + column.name] = texts.gather(column.positions)
    rows = share_within_groups(pl.DataFrame(series), rules.schema, positions)
    for name in converter.conventions.orders:
        rows = converter.with_day(name, columns[name], rows)
    headings = group_headings(table, mapped.columns, columns, rules.schema)
    return rows.filter(~headings) if headings.any() else rows, positions, headings


def with_every_field(
    rows: pl.DataFrame, positions: dict[str, int], rules: TableRules
) -> tuple[pl.DataFrame, dict[str, int]]:
    """A helper hands its place, and what could not be read, to the field that it serves."""
    schema = rules.schema
    served = {spec.day_from: name for name, spec in schema.fields.items() if spec.day_from}
    for name, helper in schema.helpers.items():
        if target := helper.stands_for:
            rows = rows.rename({f"{AT}.{name}": f"{AT}.{target}"}, strict=False)
            positions |= {target: positions[name]} if name in positions else {}
        if (target := target or served.get(name, "")) and TEXT + name in rows:
            own = [pl.col(TEXT + target)] * (TEXT + target in rows)
            rows = rows.with_columns(pl.coalesce(*own, TEXT + name).alias(TEXT + target))
        rows = rows.drop(name, f"{AT}.{name}", TEXT + name, PERSON + name, strict=False)
    empty = {n: pl.lit(None, type_of(spec)) for n, spec in schema.fields.items() if n not in rows}
    rows = rows.with_columns(**empty).select(*schema.fields, pl.exclude(*schema.fields))
    return rows, {name: at for name, at in positions.items() if name in schema.fields}
