"""Parquet, with exact decimals and nested lists."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any, BinaryIO

import polars as pl

from tallyport.adapters.exports.columns import LEADING, TRAILING, header, typed_cells
from tallyport.core.plain import Json
from tallyport.core.schema import FieldSpec, Schema

_USUAL_SCALE = 4


def write(rows: Iterable[Json], *, schema: Schema, stream: BinaryIO) -> None:
    table = [typed_cells(row, schema) for row in rows]
    scale = max([_USUAL_SCALE, *_scales(table)])
    types = [
        *(pl.String() for _ in LEADING),
        *(_type(spec, scale) for spec in schema.fields.values()),
        *(pl.String() for _ in TRAILING),
    ]
    columns = [
        pl.Series(name, [cells[position] for cells in table], dtype=types[position])
        for position, name in enumerate(header(schema))
    ]
    content = io.BytesIO()
    pl.DataFrame(columns).write_parquet(content)
    stream.write(content.getbuffer())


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
