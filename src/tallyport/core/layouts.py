"""How one partner's tables are read, and what a person decided about one file."""

from __future__ import annotations

from datetime import date
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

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
    header_row: int | None = Field(default=None, ge=1)
    sheet: str | None = None
    decimal_mark: Mark | None = None
    date_order: Order | None = None
    as_of: date | None = None
    currency: str | None = None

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
                "cells": self.cells + later.cells,
                "skipped_rows": self.skipped_rows + later.skipped_rows,
            }
        )
