"""The thirteen indicators. Each is a sum over some contracts, or a ratio of two such sums."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any

import polars as pl

from tallyport.core.plain import Json
from tallyport.core.settings import Settings
from tallyport.packs.receivables.balances import AGEING, KEY

_EXACT = pl.Decimal(38, 16)
"""polars rounds a product to the scale of its factors."""
_BALANCE, _LATE, _ACTIVE = pl.col("balance"), pl.col("days_late"), pl.col("active")
_PRICE, _INCOME = pl.col("sale_price"), pl.col("monthly_income")
_ONE = pl.lit(1, pl.Int64)
_PAYMENTS = ("paid_date", "paid_amount")


@dataclass(frozen=True, slots=True)
class Formula:
    top: pl.Expr
    bottom: pl.Expr | None = None
    among: pl.Expr = _ACTIVE
    inputs: tuple[str, ...] = ()
    """A contract that lacks one of these leaves both sums."""
    times: tuple[str, str] | None = None
    """A fraction that multiplies `top`, worked out at full precision."""
    columns: tuple[str, ...] = ()
    """The tape must have one of these."""

    @property
    def counted(self) -> pl.Expr:
        return pl.all_horizontal(self.among, *(pl.col(name) > 0 for name in self.inputs))


def formulas(settings: Settings) -> dict[str, Formula]:
    alive = ~pl.col("cancelled")
    return {
        "active_contracts": Formula(_ONE),
        "outstanding_balance": Formula(_BALANCE),
        "overdue_amount": Formula(pl.col("overdue")),
        **{f"ageing.{band}": Formula(pl.col(band)) for band in AGEING},
        "npl90": Formula(_only(int(settings["npl_days"]) < _LATE, _BALANCE), _BALANCE),
        "collection_rate": Formula(
            pl.col("credited_in_year"), pl.col("due_in_year"), among=alive, columns=_PAYMENTS
        ),
        "weighted_ltv": Formula(
            _BALANCE, _BALANCE, inputs=("sale_price",), times=("balance", "sale_price")
        ),
        "wal_years": Formula(pl.col("days_to_come"), pl.col("to_come") * 365),
        "payment_to_income": Formula(
            _BALANCE,
            _BALANCE,
            inputs=("monthly_income", "next_payment"),
            times=("next_payment", "monthly_income"),
        ),
        "cancellation_rate": Formula(
            _only(~alive, _ONE), _ONE, among=pl.lit(True), columns=("contract_status",)
        ),
        "provision": Formula(_BALANCE.cast(_EXACT) * _provision_rate(settings)),
        "repasse_eligible_share": Formula(
            _only(~pl.any_horizontal(transfer_obstacles(settings).values()), _ONE),
            _ONE,
            inputs=("sale_price", "monthly_income"),
        ),
        "top10_concentration": Formula(_only(_is_of_a_top_buyer(), _BALANCE), _BALANCE),
    }


def transfer_obstacles(settings: Settings) -> dict[str, pl.Expr]:
    months, number = settings.number("transfer_months"), settings.number
    # Both sides are multiplied by the months, so that no third is rounded.
    first_payment = _BALANCE.cast(_EXACT) * (1 + months * number("transfer_monthly_rate"))
    affordable = _INCOME.cast(_EXACT) * (months * number("transfer_income_share"))
    return {
        f"over {settings['transfer_days_late']} days late": int(settings["transfer_days_late"])
        < _LATE,
        f"balance over {number('transfer_ltv'):.0%} of the price": _PRICE.cast(_EXACT)
        * number("transfer_ltv")
        < _BALANCE,
        f"first payment over {number('transfer_income_share'):.0%} of income": first_payment
        > affordable,
    }


def _only(condition: pl.Expr, value: pl.Expr) -> pl.Expr:
    return pl.when(condition).then(value).otherwise(0)


def _provision_rate(settings: Settings) -> pl.Expr:
    steps = [step.split("=") for step in settings["provision_ladder"].split(",")]
    rate = pl.lit(0, _EXACT)
    for days, share in sorted((int(days), Decimal(share)) for days, share in steps):
        rate = pl.when(days <= _LATE).then(pl.lit(share).cast(_EXACT)).otherwise(rate)
    return rate


def _is_of_a_top_buyer() -> pl.Expr:
    own = pl.concat_str(KEY, separator="\n", ignore_nulls=True)
    buyer = pl.coalesce(
        "id " + pl.col("buyer_tax_id"), "name " + pl.col("buyer_name"), "key " + own
    )
    # Ties are broken by name, so that exactly ten count.
    return pl.struct(owed=-_BALANCE.sum().over(buyer), buyer=buyer).rank("dense") <= 10


def terms(contracts: pl.DataFrame, formula: Formula) -> pl.DataFrame:
    """The contracts that count, each with what it adds above and below the line."""
    bottom = {} if formula.bottom is None else {"bottom": formula.bottom}
    return contracts.filter(formula.counted).with_columns(top=formula.top, **bottom)


def tops(counted: pl.DataFrame, formula: Formula) -> list[Decimal]:
    if formula.times is None:
        return list(map(Decimal, counted["top"]))
    with localcontext(prec=40):
        # Through text, which is several times quicker than polars' own way to Decimal.
        columns = (
            map(Decimal, counted[name].cast(pl.String).to_list())
            for name in ("top", *formula.times)
        )
        return [top * over / under for top, over, under in zip(*columns, strict=True)]


def indicators(contracts: pl.DataFrame, *, fields: Collection[str], settings: Settings) -> Json:
    """The figures by name, and under `coverage` what each rests on."""
    figures: Json = {}
    coverage: Json = {}
    for name, formula in formulas(settings).items():
        has_columns = not formula.columns or any(column in fields for column in formula.columns)
        counted = terms(contracts, formula).head(len(contracts) * has_columns)
        value: Any = _value(counted, formula)
        whole, _, band = name.partition(".")
        figures[whole] = figures.get(whole, {}) | {band: value} if band else value
        coverage[whole] = _coverage(contracts, counted, formula, has_columns)
    figures["active_contracts"] = int(Decimal(figures["active_contracts"]))
    corrected = contracts.filter(_ACTIVE)["corrected_balance"].sum()
    figures["corrected_balance"] = money(corrected) if "corrected_amount" in fields else None
    return figures | {"coverage": coverage}


def _value(counted: pl.DataFrame, formula: Formula) -> str | None:
    with localcontext(prec=40):
        top = Decimal(sum(tops(counted, formula)) if formula.times else counted["top"].sum())
        if formula.bottom is None:
            return money(top)
        bottom = counted["bottom"].sum()
        return ratio(top / Decimal(bottom)) if bottom else None


def _coverage(
    contracts: pl.DataFrame,
    counted: pl.DataFrame,
    formula: Formula,
    has_columns: bool,
) -> Json:
    among = contracts.filter(formula.among)
    missing = {name: int((among[name].fill_null(0) <= 0).sum()) for name in formula.inputs}
    missing |= {} if has_columns else dict.fromkeys(formula.columns, len(among))
    balance = among["balance"].sum()
    return {
        "contracts": len(counted),
        "of": len(among),
        "balance_share": ratio(Decimal(counted["balance"].sum()) / Decimal(balance))
        if balance
        else None,
        "missing": {name: count for name, count in missing.items() if count},
    }


def money(value: Any) -> str:
    return _rounded(Decimal(value), "0.01")


def ratio(value: Decimal) -> str:
    return _rounded(value, "0.000001")


def _rounded(value: Decimal, step: str) -> str:
    with localcontext(prec=60):
        return f"{value.quantize(Decimal(step), ROUND_HALF_UP) + 0:f}"
