"""Mappings as people read and write them: field to header, or to an `@` place."""

from __future__ import annotations

from collections.abc import Mapping
from difflib import get_close_matches

from tallyport.core.errors import UsageError
from tallyport.core.headers import LEVELS, MONTH_HEADER, name_key
from tallyport.core.schema import Schema
from tallyport.tables.rules import TableRules
from tallyport.tables.table import Column, Table


def shown_mapping(fields: Mapping[str, str], schema: Schema) -> dict[str, str | None]:
    shown = {name: fields.get(name) for name in schema.fields}
    for name, helper in schema.helpers.items():
        if name in fields and helper.stands_for and not shown[helper.stands_for]:
            shown[helper.stands_for] = helper.place + fields[name]
    for name, spec in schema.fields.items():
        if shown[name] == MONTH_HEADER and spec.day_from in fields:
            shown[name] = f"{MONTH_HEADER}:{fields[spec.day_from]}"
    return shown


def resolve_mapping(
    given: Mapping[str, str], table: Table, rules: TableRules
) -> dict[str, Column | None]:
    """For each field or helper that a person's words settle, its column or None."""
    schema = rules.schema
    resolved: dict[str, Column | None] = {}
    for name, header in given.items():
        if name not in schema.mappable:
            raise UsageError(f'There is no field "{name}". {_hint(name, list(schema.mappable))}')
        helpers = {h: spec for h, spec in schema.helpers.items() if spec.stands_for == name}
        resolved |= dict.fromkeys([name, *(h for h in helpers if h not in resolved)])
        header, day_from = header.strip(), schema.mappable[name].day_from
        if day_from and header.startswith(f"{MONTH_HEADER}:"):
            header, _, day = header.partition(":")
            resolved[day_from] = _column(day, table)
        placed = [h for h, spec in helpers.items() if spec.place and header.startswith(spec.place)]
        if placed:
            resolved[placed[0]] = _column(header.removeprefix(helpers[placed[0]].place), table)
        elif header:
            column = _column(header, table)
            # "Annual income" named for a monthly field is still annual.
            resolved[max([name, *helpers], key=lambda f: rules.wording.score(f, column))] = column
    return resolved


def _column(header: str, table: Table) -> Column:
    if column := table.column(header):
        return column
    lowest = [c for c in table.columns if name_key(c.label.split(LEVELS)[-1]) == name_key(header)]
    if len(lowest) == 1:
        return lowest[0]
    names = [column.name for column in lowest or table.columns]
    raise UsageError(f'The table has no column "{header}". {_hint(header, names)}')


def _hint(name: str, known: list[str]) -> str:
    if close := get_close_matches(name, known, n=1, cutoff=0.8):
        return f'Did you mean "{close[0]}"?'
    return "Give one of: " + ", ".join(f'"{one}"' for one in known[:60]) + "."
