"""The contracts behind a figure, those to collect, and those ready for a bank."""

from __future__ import annotations

import polars as pl

from tallyport.core.settings import Settings
from tallyport.packs.receivables.balances import KEY
from tallyport.packs.receivables.indicators import Formula, money, terms, tops, transfer_obstacles

_WHO = [*KEY, "unit", "buyer_name", "buyer_tax_id"]


def to_collect(contracts: pl.DataFrame) -> pl.DataFrame:
    """The largest arrears first."""
    late = contracts.filter(pl.col("active") & (pl.col("overdue") > 0))
    columns = [*_WHO, "overdue", "instalments_late", "days_late", "last_paid", "balance"]
    return late.sort("overdue", descending=True, maintain_order=True).select(columns)


def for_transfer(contracts: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Every active contract: the ready ones first, and the others with what stands in the way."""
    price, income = (pl.col(name).fill_null(0) > 0 for name in ("sale_price", "monthly_income"))
    late, too_large, too_dear = transfer_obstacles(settings).items()
    obstacles = {
        late[0]: late[1],
        too_large[0]: price & too_large[1],
        too_dear[0]: income & too_dear[1],
        "no sale price": ~price,
        "no income": ~income,
    }
    reasons = [pl.when(applies).then(pl.lit(reason)) for reason, applies in obstacles.items()]
    reason = pl.concat_str(reasons, separator="; ", ignore_nulls=True).replace("", None)
    return (
        contracts.filter("active")
        .select(*_WHO, "balance", "sale_price", "monthly_income", "days_late", reason=reason)
        .with_columns(ready=pl.col("reason").is_null())
        .sort("ready", "balance", descending=True, maintain_order=True)
    )


def behind(contracts: pl.DataFrame, formula: Formula) -> pl.DataFrame:
    """What each contract adds to a figure, to the cent, and which were left out for what."""
    counted = terms(contracts, formula)
    cents = pl.Decimal(38, 2)
    adds = pl.Series([money(top) for top in tops(counted, formula)], dtype=pl.String).cast(cents)
    shown = [*_WHO, "balance", "days_late", *formula.inputs]
    bottom = {} if formula.bottom is None else {"of": pl.col("bottom").cast(cents)}
    counted = counted.select(*shown, adds=adds, **bottom)
    if formula.bottom is None:
        counted = counted.filter(pl.col("adds") != 0)
    parts = [counted.sort("adds", descending=True, maintain_order=True)]
    if formula.inputs:
        lacks = [pl.when(pl.col(n).fill_null(0) <= 0).then(pl.lit(n)) for n in formula.inputs]
        left_out = contracts.filter(formula.among & ~formula.counted.fill_null(False))
        parts.append(
            left_out.select(*shown, lacks=pl.concat_str(lacks, separator=", ", ignore_nulls=True))
        )
    return pl.concat(parts, how="diagonal")
