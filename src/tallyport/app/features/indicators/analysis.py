"""What is worked out from a tape's rows: figures, the bridge, lists and drill-downs."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import polars as pl

from tallyport.app.store.blobs import derived_once
from tallyport.app.store.frames import open_edition, to_parquet
from tallyport.core.errors import UsageError
from tallyport.core.headers import column_letters
from tallyport.core.plain import Json
from tallyport.core.table_summary import TableSummary
from tallyport.packs.receivables import lists
from tallyport.packs.receivables.balances import contracts_of, with_balances
from tallyport.packs.receivables.bridge import bridge, bridge_by_contract
from tallyport.packs.receivables.indicators import formulas, indicators
from tallyport.tables.exclusions import matching, resolve_exclusion
from tallyport.tables.outputs import NoSuchColumnError, cell_of, where
from tallyport.tables.parts import Part
from tallyport.tables.rules import Snapshot

if TYPE_CHECKING:
    from tallyport.app.features.indicators.tapes import Tape

_TRACED = ("due_date", "amount", "paid_date", "paid_amount", "sale_price", "monthly_income")


class Analysis:
    def __init__(self, tape: Tape) -> None:
        self._tape = tape

    @cached_property
    def _opened(self) -> tuple[list[Part], Snapshot]:
        parts, assembled = open_edition(self._tape.edition)
        rows = where(assembled.snapshot.rows, self._tape.conditions, self._tape.pack.schema)
        return parts, replace(assembled.snapshot, rows=rows)

    @cached_property
    def _fields(self) -> frozenset[str]:
        summaries = self._tape.edition.shares.values_list("table__summary", flat=True)
        return frozenset[str]().union(*(TableSummary.model_validate(s).fields for s in summaries))

    @cached_property
    def contracts(self) -> pl.DataFrame:
        name = f"{self._tape.stored_name()}.parquet"
        return pl.read_parquet(
            derived_once(name, lambda: to_parquet(contracts_of(self._opened[1])))
        )

    def has_rows(self) -> bool:
        return not self.contracts.is_empty()

    def can_be_filtered(self) -> bool:
        """An older tape may lack the column."""
        try:
            self.has_rows()
        except NoSuchColumnError:
            return False
        return True

    def figures(self) -> Json:
        return indicators(self.contracts, fields=self._fields, settings=self._tape.settings)

    def by_project(self) -> list[Json]:
        projects = self.contracts.partition_by("project", as_dict=True)
        return [
            {"project": name, **indicators(own, fields=self._fields, settings=self._tape.settings)}
            for (name,), own in projects.items()
        ]

    def bridge_by_contract(self) -> pl.DataFrame | None:
        if not (earlier := self._tape.earlier()):
            return None
        before = earlier[-1].analysis
        has_payments = before._has_payments and self._has_payments
        steps = bridge_by_contract(before.contracts, self.contracts, has_payments=has_payments)
        if not (excluded := [one["key"] for one in earlier[-1].edition.exclusions]):
            return steps
        # A contract that was left out last time is no new sale.
        is_back, moved = pl.any_horizontal(map(matching, excluded)), ("sales", "receipts")
        other = pl.col("other_changes")
        return steps.with_columns(
            *(pl.when(~is_back).then(pl.col(step)).fill_null(0) for step in moved),
            other + pl.when(is_back).then(pl.sum_horizontal(moved)).fill_null(0),
        )

    def bridge(self) -> Json | None:
        if (steps := self.bridge_by_contract()) is None:
            return None
        before = self._tape.earlier()[-1]
        has_payments = before.analysis._has_payments and self._has_payments
        return {"from": before.as_of.isoformat(), **bridge(steps, has_payments=has_payments)}

    @property
    def _has_payments(self) -> bool:
        return bool(self._fields & {"paid_date", "paid_amount"})

    def to_collect(self) -> pl.DataFrame:
        return lists.to_collect(self.contracts)

    def for_transfer(self) -> pl.DataFrame:
        return lists.for_transfer(self.contracts, self._tape.settings)

    def behind(self, indicator: str) -> pl.DataFrame:
        if indicator == "bridge" and (steps := self.bridge_by_contract()) is not None:
            return steps
        known = formulas(self._tape.settings)
        if indicator not in known:
            raise UsageError(f'There is no indicator "{indicator}". There are: {", ".join(known)}.')
        return lists.behind(self.contracts, known[indicator])

    def instalments(self, contract: str) -> pl.DataFrame:
        """Each with what is open of it, and the cells that its values came from."""
        parts, snapshot = self._opened
        key = resolve_exclusion(contract, [snapshot.rows], self._tape.pack.schema)
        rows = with_balances(snapshot.rows.filter(matching(key)), self._tape.as_of).collect()
        cells = {
            f"{name}_cell": pl.when(pl.col(name).is_not_null()).then(_reference(name, rows, parts))
            for name in _TRACED
            if name in snapshot.fields
        }
        own = (
            "instalment_kind",
            "instalment_number",
            *_TRACED[:4],
            "credited",
            "open",
            "days_late",
        )
        return rows.sort("due_date").select(*own, file=cell_of(None, rows, parts)["file"], **cells)


def _reference(name: str, rows: pl.DataFrame, parts: list[Part]) -> pl.Expr:
    cell = cell_of(name, rows, parts)
    letters = cell["column"].map_elements(column_letters, return_dtype=pl.String)
    sheet = pl.when(cell["sheet"] != "").then(cell["sheet"] + "!")
    file = pl.when(cell["file"] != cell_of(None, rows, parts)["file"]).then(
        "[" + cell["file"] + "]"
    )
    return pl.concat_str(file, sheet, letters, cell["row"], ignore_nulls=True)
