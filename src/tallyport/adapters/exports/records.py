"""The records of documents as one table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

import polars as pl

from tallyport.adapters.exports.jsonl import to_json
from tallyport.core.plain import Json, load_values
from tallyport.core.schema import FieldSpec, Schema

_LEADING = ("id", "partner", "file", "state")


def records_frame(rows: Iterable[Json], schema: Schema, *, nested: bool) -> pl.DataFrame:
    """Unless `nested`, lists and rows become the JSON that `--set` takes."""
    rows = list(rows)
    values = [load_values(row["data"], schema) for row in rows]
    data = []
    for name, spec in schema.fields.items():
        cells = [row[name] for row in values]
        if spec.is_list and not nested:
            texts = [to_json(row["data"][name]) if row["data"].get(name) else None for row in rows]
            data.append(pl.Series(name, texts, dtype=pl.String))
        else:
            scale = max([4 * nested, *_scales(cells)])
            data.append(pl.Series(name, cells, dtype=_type(spec, scale)))
    problems = [" ".join(problem["message"] for problem in row["problems"]) or None for row in rows]
    return pl.DataFrame(
        [
            *(pl.Series(key, [row[key] for row in rows], dtype=pl.String) for key in _LEADING),
            pl.DataFrame(data).to_struct("data"),
            pl.Series("problems", problems, dtype=pl.String),
        ]
    )


def _scales(value: Any) -> Iterator[int]:
    if isinstance(value, Decimal):
        yield -int(value.as_tuple().exponent)
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _scales(item)


def _type(spec: FieldSpec, scale: int) -> pl.DataType:
    types: dict[str, pl.DataType] = {
        "integer": pl.Int64(),
        "decimal": pl.Decimal(38, scale),
        "money": pl.Decimal(38, scale),
        "date": pl.Date(),
        "boolean": pl.Boolean(),
        "rows": pl.Struct({name: _type(column, scale) for name, column in spec.fields.items()}),
    }
    item = types.get(spec.type, pl.String())
    return pl.List(item) if spec.is_list else item
