"""A record as one row of a table."""

from __future__ import annotations

from typing import Any

from tallyport.adapters.exports.jsonl import to_json
from tallyport.core.plain import Json, load_values
from tallyport.core.schema import Schema

LEADING = ("id", "partner", "file", "state")
TRAILING = ("problems",)


def header(schema: Schema) -> list[str]:
    fields = (f"data.{name}" if name in LEADING + TRAILING else name for name in schema.fields)
    return [*LEADING, *fields, *TRAILING]


def typed_cells(row: Json, schema: Schema) -> list[Any]:
    problems = " ".join(problem["message"] for problem in row["problems"])
    values = load_values(row["data"], schema).values()
    return [*(row[key] for key in LEADING), *values, problems or None]


def flat_cells(row: Json, schema: Schema) -> list[Any]:
    """Lists and rows become the JSON that `--set` takes."""
    cells = typed_cells(row, schema)
    for position, (name, spec) in enumerate(schema.fields.items(), len(LEADING)):
        if spec.is_list:
            cells[position] = to_json(row["data"][name]) if cells[position] else None
    return cells
