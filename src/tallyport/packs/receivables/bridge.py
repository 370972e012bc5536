"""How the outstanding balance went from one tape to the next."""

from __future__ import annotations

from decimal import Decimal

import polars as pl

from tallyport.core.plain import Json
from tallyport.packs.receivables.balances import KEY
from tallyport.packs.receivables.indicators import money

STEPS = ("opening", "sales", "receipts", "cancellations", "other_changes", "closing")


def bridge_by_contract(
    before: pl.DataFrame, now: pl.DataFrame, *, has_payments: bool
) -> pl.DataFrame:
    """Signed, so that the first five steps add up to the last."""
    own = ["amount", "credited", "balance", "cancelled"]
    both = now.select(*KEY, *own).join(
        before.select(*KEY, *own),
        on=KEY,
        how="full",
        suffix="_before",
        coalesce=True,
        nulls_equal=True,
    )
    is_alive, was_alive = (
        pl.col(name).eq_missing(False) for name in ("cancelled", "cancelled_before")
    )
    received = pl.col("credited") - pl.col("credited_before").fill_null(0)
    is_new = pl.col("cancelled_before").is_null()
    steps = {
        "opening": pl.when(was_alive).then("balance_before"),
        "sales": pl.when(is_alive & is_new).then("amount"),
        "receipts": pl.when(is_alive & (was_alive | is_new) & has_payments).then(-received),
        "cancellations": pl.when(was_alive & pl.col("cancelled")).then(-pl.col("balance_before")),
        "closing": pl.when(is_alive).then("balance"),
    }
    explained = pl.col("opening") + pl.col("sales") + pl.col("receipts") + pl.col("cancellations")
    return (
        both.select(*KEY, **{name: step.fill_null(0) for name, step in steps.items()})
        .with_columns(other_changes=pl.col("closing") - explained)
        .select(*KEY, *STEPS)
        .sort(KEY)
    )


def bridge(by_contract: pl.DataFrame, *, has_payments: bool) -> Json:
    """A tape of open items does not say what was received; that is then among the other changes."""
    totals: Json = {step: money(Decimal(by_contract[step].sum())) for step in STEPS}
    return totals if has_payments else totals | {"receipts": None}
