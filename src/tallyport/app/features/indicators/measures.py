"""What each figure is called, what it means and how it is written."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from babel.numbers import format_compact_currency, format_compact_decimal, format_currency
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop as noop

from tallyport.app.wording.formats import current_locale, number, percent
from tallyport.core.plain import Json
from tallyport.packs.receivables.typed_figures import Unit

NOTHING = "–"


@dataclass(frozen=True, slots=True)
class Measure:
    name: str
    unit: Unit
    words: str
    meaning: str = ""
    better: int = 0
    """1 if a rise is good news, -1 if it is bad."""

    @property
    def label(self) -> str:
        return _(self.words)

    def explained(self, settings: Json) -> str:
        return _(self.meaning) % settings if self.meaning else ""

    def of(self, figures: Json | None) -> Decimal | None:
        whole, _dot, part = self.name.partition(".")
        value = (figures or {}).get(whole)
        value = value.get(part) if value and part else value
        return None if value is None else Decimal(value)

    def change(self, now: Json, before: Json | None) -> Decimal | None:
        new, old = self.of(now), self.of(before)
        return None if new is None or old is None else new - old

    @property
    def change_unit(self) -> Unit:
        return Unit.POINTS if self.unit is Unit.PERCENT else self.unit


INDICATORS = (
    Measure(
        "outstanding_balance",
        Unit.MONEY,
        noop("Outstanding balance"),
        noop("All that is still owed on active contracts, at face value."),
    ),
    Measure(
        "active_contracts",
        Unit.COUNT,
        noop("Active contracts"),
        noop("Contracts that are not cancelled and still have a balance."),
    ),
    Measure(
        "overdue_amount",
        Unit.MONEY,
        noop("Overdue amount"),
        noop("What is open of the instalments that are past their due date."),
        -1,
    ),
    Measure(
        "npl90",
        Unit.PERCENT,
        noop("Non-performing share"),
        noop("The share of the balance in contracts over %(npl_days)s days late."),
        -1,
    ),
    Measure(
        "collection_rate",
        Unit.PERCENT,
        noop("Collection rate"),
        noop("What was paid of all that fell due in the last 12 months."),
        1,
    ),
    Measure(
        "provision",
        Unit.MONEY,
        noop("Provision"),
        noop("Each balance times a rate that grows with the delay. Not a regulatory provision."),
        -1,
    ),
    Measure(
        "weighted_ltv",
        Unit.PERCENT,
        noop("Loan to value"),
        noop("Balance over sale price, weighted by balance."),
        -1,
    ),
    Measure(
        "payment_to_income",
        Unit.PERCENT,
        noop("Payment to income"),
        noop("The next monthly instalment over household income, weighted by balance."),
        -1,
    ),
    Measure(
        "wal_years",
        Unit.YEARS,
        noop("Average life"),
        noop("The time until future instalments fall due, weighted by their amounts."),
    ),
    Measure(
        "cancellation_rate",
        Unit.PERCENT,
        noop("Cancellation rate"),
        noop("Cancelled contracts over all contracts in the tape."),
        -1,
    ),
    Measure(
        "repasse_eligible_share",
        Unit.PERCENT,
        noop("Share ready for transfer"),
        noop("Contracts that pass the screen for a bank loan. Not a bank's decision."),
        1,
    ),
    Measure(
        "top10_concentration",
        Unit.PERCENT,
        noop("Top 10 concentration"),
        noop("The share of the balance that the ten largest buyers owe."),
        -1,
    ),
)
AGEING = (
    Measure("ageing.current", Unit.MONEY, noop("Not yet due")),
    Measure("ageing.d1_30", Unit.MONEY, noop("1–30 days")),
    Measure("ageing.d31_60", Unit.MONEY, noop("31–60 days")),
    Measure("ageing.d61_90", Unit.MONEY, noop("61–90 days")),
    Measure("ageing.d91_180", Unit.MONEY, noop("91–180 days")),
    Measure("ageing.d181_plus", Unit.MONEY, noop("Over 180 days")),
)
BRIDGE = (
    Measure("bridge.opening", Unit.MONEY, noop("Opening balance")),
    Measure("bridge.sales", Unit.MONEY, noop("New sales")),
    Measure("bridge.receipts", Unit.MONEY, noop("Payments received")),
    Measure("bridge.cancellations", Unit.MONEY, noop("Cancellations")),
    Measure("bridge.other_changes", Unit.MONEY, noop("Other changes")),
    Measure("bridge.closing", Unit.MONEY, noop("Closing balance")),
)
MEASURES = {measure.name: measure for measure in (*INDICATORS, *AGEING, *BRIDGE)}
HEADLINES = INDICATORS[:6]


def written(value: Any, unit: Unit, currency: str | None = None, *, short: bool = False) -> str:
    if value is None:
        return NOTHING
    if unit is Unit.PERCENT:
        return percent(_rounded(value, 3))
    if unit is Unit.POINTS:
        return _("%(number)s pp") % {"number": number(_rounded(value, 3) * 100, 1)}
    if unit is Unit.YEARS:
        return _("%(number)s years") % {"number": number(_rounded(value, 2), 2)}
    if unit is Unit.COUNT:
        return number(value)
    locale = current_locale()
    if short and currency:
        return format_compact_currency(value, currency, locale=locale, fraction_digits=2)
    if short:
        return format_compact_decimal(value, locale=locale, fraction_digits=2)
    if currency:
        return format_currency(value, currency, locale=locale, currency_digits=False)
    return number(value, 2)


def is_visible(change: Decimal, unit: Unit) -> bool:
    """Whether it is more than zero as it is written."""
    return bool(_rounded(change, 3 if unit in (Unit.POINTS, Unit.PERCENT) else 2))


def signed(change: Decimal, unit: Unit, currency: str | None = None, *, short: bool = False) -> str:
    sign = ("+" if change > 0 else "−") if is_visible(change, unit) else ""
    return sign + written(abs(change), unit, currency, short=short)


def _rounded(value: Any, places: int) -> Decimal:
    """Half up, as the indicators are. Babel would round half to even."""
    return Decimal(value).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
