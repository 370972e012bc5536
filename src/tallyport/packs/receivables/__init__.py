"""Property developers' receivables: one row is one instalment of one sale contract."""

from __future__ import annotations

from tallyport.core.pack import Pack


class ReceivablesPack(Pack):
    def table_rules(self) -> object:
        # On demand: polars takes longer to import than stored indicators take to print.
        from tallyport.packs.receivables.rules import ReceivablesRules

        return ReceivablesRules(self.schema)
