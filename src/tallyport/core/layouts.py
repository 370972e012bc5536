"""How one partner's tables are read, and what a person decided about one file."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from tallyport.core.errors import UsageError
from tallyport.core.headers import is_tabular, name_key
from tallyport.core.schema import Schema

Mark = Literal[".", ","]
Order = Literal["dmy", "mdy"]


class TableLayout(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    columns: list[str]
    """Every header that was seen, in order. Those that no field uses are known to be none."""
    fields: dict[str, str]
    """Field or helper to header."""
    values: dict[str, dict[str, str]] = {}
    """For each field, source word to choice."""
    marks: dict[str, Mark] = {}
    orders: dict[str, Order] = {}
    unused_tables: list[str] = []
    """The headers of other tables in the file that are known not to matter."""
    header_row: int | None = Field(default=None, ge=1)
    sheet: str | None = None

    def likest(self, others: Sequence[TableLayout]) -> int | None:
        """The position of the one that shares most headers with it; of equals, the first."""
        ours = self._header_keys()
        shares = [
            len(ours & o._header_keys()) / max(1, len(ours | o._header_keys())) for o in others
        ]
        return shares.index(max(shares)) if max(shares, default=0) >= 0.5 else None

    def _header_keys(self) -> set[str]:
        return {name_key(name) for name in self.columns if is_tabular(name)}

    def agrees_with(self, other: TableLayout) -> bool:
        """Whether each header that both have is put to the same use."""
        ours, theirs = (
            {header: name for name, header in one.fields.items()} for one in (self, other)
        )
        return all(ours.get(h) == theirs.get(h) for h in set(self.columns) & set(other.columns))

    def require_fit(self, schema: Schema) -> None:
        if mistake := self.mistake_for(schema):
            raise UsageError(f"The layout does not fit the pack: {mistake}.")

    def mistake_for(self, schema: Schema) -> str | None:
        for name in (*self.fields, *self.values):
            if name not in schema.mappable:
                return f'there is no field "{name}"'
        for header in set(self.fields.values()) - set(self.columns):
            return f'"{header}" is not among its columns'
        for name, words in self.values.items():
            spec = schema.mappable[name]
            for choice in set(words.values()) - {"", *(spec.choices or ("true", "false"))}:
                return f'"{choice}" is no choice of {name}'
        return None


class Cell(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    sheet: str | None = None
    row: int
    field: str = ""
    value: str = ""


class Rulings(BaseModel):
    """Laid over every reading of the file. Values are in the form that `--set` takes."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    columns: dict[str, str] = {}
    """Field to header; empty to leave the field empty."""
    values: dict[str, dict[str, str]] = {}
    """For each field, what a cell says and what it stands for."""
    cells: list[Cell] = []
    skipped_rows: list[Cell] = []
    kept_rows: list[Cell] = []
    """Records, whatever they look like or whoever skipped them before."""
    header_row: int | None = Field(default=None, ge=1)
    sheet: str | None = None
    decimal_mark: Mark | None = None
    date_order: Order | None = None
    as_of: date | None = None
    currency: str | None = None
    people: dict[str, str] = {}
    """For each field with a value or cell put right, who did so last."""

    def then(self, later: Rulings) -> Rulings:
        values = {
            field: self.values.get(field, {}) | later.values.get(field, {})
            for field in self.values | later.values
        }
        changes = {name: getattr(later, name) for name in later.model_dump(exclude_defaults=True)}
        # A header that is given to another field leaves the one that had it.
        taken = set(later.columns.values()) - {""}
        kept = {field: header for field, header in self.columns.items() if header not in taken}
        return self.model_copy(
            update=changes
            | {
                "columns": kept | later.columns,
                "values": values,
                "people": self.people | later.people,
                "cells": self.cells + later.cells,
                "skipped_rows": _but(self.skipped_rows, later.kept_rows) + later.skipped_rows,
                "kept_rows": _but(self.kept_rows, later.skipped_rows) + later.kept_rows,
            }
        )


def _but(rows: list[Cell], others: list[Cell]) -> list[Cell]:
    """A row that names no sheet is that row of any."""
    return [
        one
        for one in rows
        if not any(
            one.row == o.row and (one.sheet == o.sheet or None in (one.sheet, o.sheet))
            for o in others
        )
    ]
