"""Printed totals that a field's values do not add up to."""

from __future__ import annotations

from collections.abc import Mapping

from tallyport.core.headers import name_key
from tallyport.core.problems import Kind, Problem
from tallyport.core.schema import Schema
from tallyport.tables.findings import cell_evidence, placed_problem
from tallyport.tables.table import Column, Mismatch, Table

_MOST_TOTALS_LISTED = 2000


def total_problems(
    table: Table, columns: Mapping[str, Column], schema: Schema, sheets: list[str]
) -> tuple[list[Problem], list[Problem]]:
    """One for each field, and one for each total."""
    grouped, each = [], []
    for name, found in _by_field(table, columns, schema).items():
        grouped.append(_problem(name, found[0], sheets, count=len(found)))
        for mismatch in found[:_MOST_TOTALS_LISTED]:
            each.append(_problem(name, mismatch, sheets))
    return grouped, each


def _by_field(
    table: Table, columns: Mapping[str, Column], schema: Schema
) -> dict[str | None, list[Mismatch]]:
    """A value that a group shares is repeated on its rows, so its sum means nothing."""
    summed = {
        name_key(column.name): name
        for name, column in columns.items()
        if schema.mappable[name].type in ("money", "decimal") and not schema.is_shared(name)
    }
    found: dict[str | None, list[Mismatch]] = {}
    for mismatch in table.mismatches:
        if mismatch.column is None or name_key(mismatch.column) in summed:
            field = summed.get(name_key(mismatch.column or ""))
            found.setdefault(field, []).append(mismatch)
    return found


def _problem(
    field: str | None, mismatch: Mismatch, sheets: list[str], *, count: int = 1
) -> Problem:
    cause = "missing" if abs(mismatch.summed) < abs(mismatch.size) else "repeated or added by hand"
    sentence = (
        f"the printed total is {mismatch.printed} but the rows add up to {mismatch.written_sum}. "
        f"Rows may be {cause}; ask for the file again."
    )
    at = cell_evidence(mismatch.place, sheets, text=mismatch.printed)
    return placed_problem("total_mismatch", field, sentence, Kind.CONFLICT, at=at, count=count)
