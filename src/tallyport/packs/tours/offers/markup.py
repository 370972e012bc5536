"""What the agency adds to a partner's prices."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_CEILING, Decimal

from babel.numbers import get_currency_precision

from tallyport.core.draft import Values

Rates = Mapping[str, Decimal]
"""What one unit of each currency is worth in the agency's own."""


class MissingRateError(Exception):
    def __init__(self, currency: str) -> None:
        super().__init__(currency)
        self.currency = currency


@dataclass(frozen=True, slots=True)
class Markup:
    percent: Decimal = Decimal(0)
    fixed: Decimal = Decimal(0)
    """For each traveller."""
    step: Decimal = Decimal(0)
    """Prices are rounded up to a multiple of it."""
    currency: str = ""
    """Of `fixed` and `step`."""

    def in_currency(self, currency: str, rates: Rates) -> Markup:
        """Raises MissingRateError rather than leave a fixed amount out."""
        if currency == self.currency or not (self.fixed or self.step):
            return self
        if missing := [code for code in (currency, self.currency) if code not in rates]:
            if self.fixed:
                raise MissingRateError(missing[0])
            return Markup(self.percent, step=Decimal(1), currency=currency)
        own, other = rates[self.currency], rates[currency]
        # A step of 100 pesos is one of 1 dollar, not of 1.72.
        step = Decimal(10) ** max(0, (self.step * own / other).adjusted()) if self.step else 0
        return Markup(self.percent, self.fixed * own / other, Decimal(step), currency)

    def price(self, net: Decimal, *, currency: str, travellers: int = 1) -> Decimal:
        if not (self.percent or self.fixed or self.step):
            return net
        gross = net * (100 + self.percent) / 100 + self.fixed * travellers
        step = max(self.step, Decimal(10) ** -get_currency_precision(currency))
        return (gross / step).to_integral_value(ROUND_CEILING) * step


def travellers_in(tour: Values) -> int:
    """How many people the price pays for. A group of unknown size counts once."""
    counts = {"for_two": 2, "per_group": max(1, tour.get("group_size") or 1)}
    return counts.get(tour.get("price_basis") or "", 1)
