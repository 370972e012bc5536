"""Payments and income, where a tape gives them in another form."""

from __future__ import annotations

import polars as pl

from tallyport.core.problems import Problem

_FINE = pl.Decimal(38, 12)


def derive(rows: pl.DataFrame) -> tuple[pl.DataFrame, list[Problem]]:
    problems: list[Problem] = []
    amount, paid = pl.col("amount"), pl.col("paid_amount")
    if "paid_amount" not in rows and "amount" in rows:
        if "open_balance" in rows:
            rows, problems = _paid_from_balance(rows)
        elif "paid_flag" in rows:
            rows = rows.with_columns(
                paid_amount=pl.when(pl.col("paid_flag") == "paid").then(amount)
            )
    elif "paid_amount" in rows and not (rows["paid_amount"] > 0).any():
        # A ledger shows what was received with a minus sign.
        rows = rows.with_columns(paid.abs())
    if "paid_amount" in rows:
        rows = rows.with_columns(pl.when(paid != 0).then(paid))
    if "annual_income" in rows and "monthly_income" not in rows:
        monthly = rows["annual_income"].cast(_FINE) / 12
        in_cents = monthly.cast(pl.Decimal(38, 2))
        rows = rows.with_columns(
            monthly_income=in_cents if (in_cents == monthly).all() else monthly
        )
    return rows, problems


def _paid_from_balance(rows: pl.DataFrame) -> tuple[pl.DataFrame, list[Problem]]:
    balance = pl.col("open_balance")
    dated = pl.col("paid_date").is_not_null() if "paid_date" in rows else pl.lit(False)
    # Where no balance is written as zero, a blank is how the file says that nothing is owed.
    blank_is_zero = not (rows["open_balance"] == 0).any()
    paid = pl.col("amount") - (balance.fill_null(0) if blank_is_zero else balance)
    rows = rows.with_columns(paid_amount=paid)
    problems = []
    if count := len(rows.filter(balance.is_null() & ~dated)) * (not blank_is_zero):
        message = f"{count:,} rows have no balance, and were taken as unpaid. Confirm that."
        problems.append(Problem("no_balance", "paid_amount", message))
    if count := len(rows.filter((pl.col("paid_amount") == 0) & dated)):
        message = (
            f"{count:,} rows have a payment date though their whole amount is still open, and were "
            "taken as paid on that date. Confirm that."
        )
        problems.append(Problem("paid_but_open", "paid_amount", message))
    return rows, problems
