"""The currency of an amount, and whether it is a believable price for a tour."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from tallyport.core.draft import Draft
from tallyport.documents.amounts import Amount
from tallyport.documents.currencies import MARKS, home_currency, readings_of, rough_usd
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.roles import Placed
from tallyport.packs.tours.vocabulary import WORDS

# In US dollars for one traveller. Wide on purpose: they catch a lost or an extra digit.
_DAY_RATE = (10, 1500)
_OF_UNKNOWN_LENGTH = (5, 30_000)


def is_plausible(value: Decimal, currency: str, draft: Draft) -> bool:
    usd = rough_usd(value, currency)
    days = draft.values.get("days") or draft.values.get("nights") or 1
    low, high = (rate * days for rate in _DAY_RATE) if days > 1 else _OF_UNKNOWN_LENGTH
    return usd is None or low <= usd <= high


def possible_currencies(flyer: Flyer, amount: Amount, draft: Draft) -> list[str]:
    """Those of its mark, or else the partner's own and the dollar, that make it a fair price."""
    country = flyer.sender.country
    unmarked = [code for code in dict.fromkeys((home_currency(country), "USD")) if code]
    codes = readings_of(amount.mark, country=country) if amount.mark else unmarked
    return [code for code in codes if is_plausible(amount.value, code, draft)] or codes


def read_currency(flyer: Flyer, price: Placed, fares: list[Placed], draft: Draft) -> None:
    amount, at = price.amount, price.amount.span.evidence()
    codes = possible_currencies(flyer, amount, draft)
    stated = _stated(flyer, price, fares)
    stated = [code for code in stated if code in codes] if amount.mark else stated
    if amount.mark and len(MARKS[amount.mark]) == 1:
        draft.put("currency", codes[0], [at])
    elif len(stated) == 1:
        draft.put("currency", stated[0], [replace(at, rule=f"the flyer names {stated[0]}")])
    else:
        rule = "the only likely currency for this partner" if len(codes) == 1 else "a guess"
        draft.put("currency", codes[0], [replace(at, rule=rule)])
        if len(codes) > 1 or not amount.mark:
            could_be = " or ".join(codes[:3])
            message = f'"{at.text}" does not show its currency; it could be {could_be}. Confirm it.'
            draft.doubt("unclear_currency", "currency", message, at)


def currency_beside(flyer: Flyer, amount: Amount, draft: Draft) -> str | None:
    """For any other amount: the price's currency, unless its own mark says otherwise."""
    own: str | None = draft.values.get("currency")
    if not amount.mark or own in MARKS[amount.mark]:
        return own
    return readings_of(amount.mark, country=flyer.sender.country)[0]


def _stated(flyer: Flyer, price: Placed, fares: list[Placed]) -> list[str]:
    """Named for the prices themselves. A tax in dollars says nothing about them."""
    same = [fare.amount.mark for fare in fares if fare.amount.value == price.amount.value]
    statements = [
        line.folded
        for line in flyer.lines
        if line not in flyer.amounts and len(line.text) < 90 and WORDS.has("price", line.folded)
    ]
    words = (re.findall(r"[a-z]{3,}|us\$", text) for text in (*price.label.parts, *statements))
    return _unmistakable(same) or _unmistakable(word for found in words for word in found)


def _unmistakable(marks: Iterable[str | None]) -> list[str]:
    meanings = (MARKS.get(mark or "", []) for mark in marks)
    return list(dict.fromkeys(codes[0] for codes in meanings if len(codes) == 1))
