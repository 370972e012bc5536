"""The currency of an amount, and whether it is a believable price for a tour."""

from __future__ import annotations

from collections.abc import Iterable
from decimal import Decimal

from tallyport.documents.amounts import Amount
from tallyport.documents.currencies import home_currency, readings_of, rough_usd

# In US dollars for one traveller. Wide on purpose: they catch a lost or an extra digit.
_DAY_RATE = (10, 1500)
_OF_UNKNOWN_LENGTH = (5, 30_000)


def is_plausible(value: Decimal, currency: str, *, days: int | None) -> bool:
    usd = rough_usd(value, currency)
    low, high = (rate * days for rate in _DAY_RATE) if days and days > 1 else _OF_UNKNOWN_LENGTH
    return usd is None or low <= usd <= high


def currencies_of(
    amount: Amount, *, country: str | None, days: int | None, named: Iterable[str]
) -> list[str]:
    """Every currency that a tour price could be in, given those that the flyer names in full."""
    if amount.mark:
        codes = readings_of(amount.mark, country=country)
    else:
        codes = [code for code in dict.fromkeys((home_currency(country), *named)) if code]
    believable = [code for code in codes if is_plausible(amount.value, code, days=days)] or codes
    return [code for code in believable if code in named and amount.mark] or believable


def currency_beside(
    amount: Amount, *, price_currency: str | None, country: str | None
) -> str | None:
    """For a fee or a surcharge: the price's own currency, unless its mark says otherwise."""
    codes = readings_of(amount.mark, country=country) if amount.mark else [price_currency]
    return price_currency if price_currency in codes else codes[0]
