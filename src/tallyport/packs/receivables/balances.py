"""What is credited, open and late on a date: for each instalment, and for each contract."""

from __future__ import annotations

from datetime import date, timedelta

import polars as pl

from tallyport.tables.rules import Snapshot

KEY = ["project", "contract"]
AGEING = {"current": 0, "d1_30": 30, "d31_60": 60, "d61_90": 90, "d91_180": 180, "d181_plus": None}
"""Each band with its most days late."""
_SHARED = ("unit", "buyer_name", "buyer_tax_id", "sale_price", "monthly_income", "contract_status")


def is_open_items(tape: Snapshot) -> bool:
    return not tape.fields & {"paid_date", "paid_amount"}


def with_balances(rows: pl.DataFrame, as_of: date) -> pl.LazyFrame:
    amount, paid, paid_on = pl.col("amount"), pl.col("paid_amount"), pl.col("paid_date")
    credited = (
        pl.when(paid_on > as_of)
        .then(0)
        .when(paid.is_not_null())
        .then(pl.min_horizontal(paid, amount))
        .when(paid_on.is_not_null())
        .then(amount)
        .otherwise(0)
    )
    days = (pl.lit(as_of) - pl.col("due_date")).dt.total_days()
    late = pl.when((pl.col("open") > 0) & (days > 0)).then(days).otherwise(0)
    return (
        rows.lazy()
        .with_columns(credited=credited)
        .with_columns(open=amount - pl.col("credited"))
        .with_columns(days_late=late)
    )


def contracts_of(tape: Snapshot) -> pl.DataFrame:
    """One row for each contract, with all that the indicators need of it."""
    as_of = tape.as_of
    assert as_of
    due, open_, late = pl.col("due_date"), pl.col("open"), pl.col("days_late")
    last_year = due.is_between(as_of - timedelta(365), as_of, closed="right")
    is_next = (pl.col("instalment_kind") == "monthly") & (due > as_of)
    sums = {
        "amount": pl.col("amount"),
        "credited": pl.col("credited"),
        "balance": open_,
        "corrected_balance": pl.when(open_ > 0).then(
            pl.col("corrected_amount") - pl.col("credited")
        ),
        "overdue": pl.when(late > 0).then(open_),
        "instalments_late": (late > 0).cast(pl.Int32),
        "due_in_year": pl.when(last_year).then("amount"),
        "credited_in_year": pl.when(last_year).then("credited"),
        "to_come": pl.when(due >= as_of).then(open_),
        "days_to_come": pl.when(due >= as_of).then(open_ * (due - as_of).dt.total_days()),
    }
    above = -1
    for band, most in AGEING.items():
        sums[band] = pl.when(
            late > above if most is None else late.is_between(above + 1, most)
        ).then(open_)
        above = most or 0
    instalments = with_balances(tape.rows, as_of)
    contracts = (
        instalments.with_columns(**{f"_{name}": term for name, term in sums.items()})
        .group_by(KEY)
        .agg(
            *(pl.col(name).first(ignore_nulls=True) for name in _SHARED),
            *(pl.col(f"_{name}").sum().alias(name) for name in sums),
            late.max(),
            last_paid=pl.when(pl.col("paid_date") <= as_of).then("paid_date").max(),
            next_due=pl.when(is_next).then(due).min(),
        )
    )
    payments = (
        instalments.filter(is_next)
        .join(
            contracts,
            left_on=[*KEY, "due_date"],
            right_on=[*KEY, "next_due"],
            how="semi",
            nulls_equal=True,
        )
        .group_by(KEY)
        .agg(next_payment=pl.col("amount").max())
    )
    cancelled = pl.col("contract_status").eq_missing("cancelled")
    return (
        contracts.join(payments, on=KEY, how="left", nulls_equal=True)
        .with_columns(cancelled=cancelled, active=~cancelled & (pl.col("balance") > 0))
        .sort(KEY)
        .collect()
    )
