"""A dataset made of several files: all their rows as one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import polars as pl

from tallyport.core.problems import Kind
from tallyport.core.schema import Schema
from tallyport.core.table_summary import TableSummary
from tallyport.tables.exclusions import Exclusion, without_excluded
from tallyport.tables.findings import PART, Finding
from tallyport.tables.rules import Snapshot
from tallyport.tables.side_files import with_side


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    sending: int
    """Files that were sent together never replace each other."""
    summary: TableSummary
    all_rows: pl.DataFrame
    without: list[str] = field(default_factory=list)
    """Values of the first key field whose rows a later file replaced."""
    id: int = 0

    def numbered(self, position: int) -> pl.DataFrame:
        """All its rows, each noting the part's position among its dataset's."""
        return self.all_rows.with_columns(pl.lit(position, pl.Int32).alias(PART))

    def rows(self, schema: Schema) -> pl.DataFrame:
        if not self.without:
            return self.all_rows
        scope = pl.col(schema.key[0]).cast(pl.String)
        return self.all_rows.filter(~scope.is_in(self.without).fill_null(False))


@dataclass(frozen=True, slots=True)
class Assembled:
    snapshot: Snapshot
    findings: list[Finding]


def assemble(
    parts: Sequence[Part], schema: Schema, exclusions: Sequence[Exclusion] = ()
) -> Assembled:
    """Each row notes which of the parts it is from."""
    frames = [
        part.rows(schema).with_columns(pl.lit(n, pl.Int32).alias(PART))
        for n, part in enumerate(parts)
    ]
    mains = [f for f, part in zip(frames, parts, strict=True) if not part.summary.is_side]
    rows = pl.concat(mains or [frames[0].clear()], how="diagonal_relaxed")
    findings = []
    for side, part in zip(frames, parts, strict=True):
        if part.summary.is_side and mains:
            rows, found = with_side(rows, side, part, schema)
            findings += found
    rows = without_excluded(rows, exclusions)
    first = next((part for part in parts if not part.summary.is_side), parts[0]).summary
    fields = frozenset[str]().union(*(part.summary.fields for part in parts))
    findings += _disagreements(parts, schema)
    return Assembled(Snapshot(rows, first.as_of, currency_of(parts), fields), findings)


def currency_of(parts: Sequence[Part]) -> str | None:
    return next(filter(None, (part.summary.currency for part in parts)), None)


def _disagreements(parts: Sequence[Part], schema: Schema) -> Iterator[Finding]:
    mains = [part for part in parts if not part.summary.is_side]
    if not mains:
        sentence = (
            f"{parts[0].name} only adds values to other rows. Send the main file for its date."
        )
        yield Finding("no_main_file", None, sentence, Kind.MISSING)
    currencies = sorted({p.summary.currency for p in parts if p.summary.currency})
    if len(currencies) > 1:
        sentence = (
            f"The files are in several currencies ({', '.join(currencies)}), which cannot be added "
            "together. Keep them under separate partners."
        )
        yield Finding("mixed_currencies", None, sentence, Kind.MISSING)
    for name in schema.fields:
        lacking = [part.name for part in mains if name not in part.summary.fields]
        if 0 < len(lacking) < len(mains):
            sentence = (
                f"{', '.join(lacking[:5])} has no column for {name}, though other files have. "
                "Confirm that it is empty there."
            )
            yield Finding("column_in_some_files", name, sentence, Kind.DOUBT)
