"""One file as a pack read it: typed rows, and how they were arrived at."""

from __future__ import annotations

from dataclasses import dataclass

import polars as pl

from tallyport.core.table_summary import TableSummary


@dataclass(frozen=True, slots=True)
class TableDraft:
    rows: pl.DataFrame
    skipped: pl.DataFrame
    """The place and the reason of each row that is no record."""
    summary: TableSummary
