"""The indicators as people read them."""

from __future__ import annotations

from decimal import Decimal

from tallyport.core.plain import Json

TITLES = {
    "active_contracts": "Active contracts",
    "outstanding_balance": "Outstanding balance",
    "corrected_balance": "Corrected balance, as the client gives it",
    "overdue_amount": "Overdue",
    "ageing": "Ageing",
    "npl90": "Non-performing share",
    "collection_rate": "Collection rate, last 12 months",
    "weighted_ltv": "Weighted loan to value",
    "wal_years": "Weighted average life, in years",
    "payment_to_income": "Payment to income",
    "cancellation_rate": "Cancellation rate",
    "provision": "Provision",
    "repasse_eligible_share": "Ready for bank transfer",
    "top10_concentration": "Ten largest buyers",
}
SHARES = frozenset(
    {"npl90", "collection_rate", "weighted_ltv", "payment_to_income", "cancellation_rate"}
    | {"repasse_eligible_share", "top10_concentration"}
)


def flat_figures(figures: Json) -> Json:
    """With each band of the ageing as a figure of its own."""
    flat: Json = {}
    for name in TITLES:
        value = figures[name]
        flat |= {f"{name}.{k}": v for k, v in value.items()} if name == "ageing" else {name: value}
    return flat


def show_figure(name: str, value: str | int | None) -> str:
    if value is None:
        return "n/a"
    if name in SHARES:
        return f"{Decimal(value):.2%}"
    return f"{value:,}" if isinstance(value, int) else f"{Decimal(value):,.2f}"
