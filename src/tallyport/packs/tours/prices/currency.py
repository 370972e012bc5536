"""The currency of an amount, and whether it is a believable price for a tour."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from tallyport.core.draft import Draft
from tallyport.documents.amounts import Amount
from tallyport.documents.currencies import (
    MARKS,
    currencies_at_address,
    home_currency,
    marks_in,
    rough_usd,
)
from tallyport.packs.tours.flyer import Flyer, once_per_flyer
from tallyport.packs.tours.prices.roles import Placed
from tallyport.packs.tours.prices.wording import named_role
from tallyport.packs.tours.vocabulary import WORDS

# In US dollars for one traveller. Wide on purpose: they catch a lost or an extra digit.
_DAY_RATE = (10, 1500)
_OF_UNKNOWN_LENGTH = (5, 30_000)
_DEAREST_DAY_AT_HOME, _CHEAPEST_DAY_ABROAD = 450, 18


def is_plausible(value: Decimal, currency: str, draft: Draft) -> bool:
    usd, days = rough_usd(value, currency), _days(draft)
    low, high = (rate * days for rate in _DAY_RATE) if days > 1 else _OF_UNKNOWN_LENGTH
    return usd is None or low <= usd <= high


def readings_of(mark: str, *, country: str | None) -> list[str]:
    """What the mark can mean for a sender in that country, likeliest first."""
    codes = MARKS[mark]
    if len(codes) == 1 or not country:
        return codes
    home = home_currency(country)
    # Travel is quoted in US dollars everywhere, also where "$" is the local sign.
    return [code for code in dict.fromkeys((home, "USD")) if code in codes] or codes


def possible_currencies(flyer: Flyer, amount: Amount, draft: Draft) -> list[str]:
    """Those of its mark, or else the partner's own and the dollar, that make it a fair price."""
    country, local = flyer.sender.country, _at_its_address(flyer)
    if not amount.mark:
        codes = [code for code in (home_currency(country), *local, "USD") if code]
    elif country or not local:
        codes = readings_of(amount.mark, country=country)
        codes = codes + [code for code in local if code in MARKS[amount.mark]]
    else:
        codes = [code for code in (*local, "USD") if code in MARKS[amount.mark]]
    codes = list(dict.fromkeys(codes or MARKS[amount.mark or "$"]))
    return [code for code in codes if is_plausible(amount.value, code, draft)] or codes


def read_currency(
    flyer: Flyer, price: Placed, fares: list[Placed], draft: Draft, visited: Iterable[str] = ()
) -> None:
    """`visited` has the countries that the title names."""
    amount, at = price.amount, price.amount.span.evidence()
    codes = possible_currencies(flyer, amount, draft)
    stated = _stated(flyer, price, fares)
    stated = [code for code in stated if code in codes or is_plausible(amount.value, code, draft)]
    if amount.mark and len(MARKS[amount.mark]) == 1:
        draft.put("currency", codes[0], [at])
    elif len(stated) == 1:
        draft.put("currency", stated[0], [replace(at, rule=f"the flyer names {stated[0]}")])
    elif not stated and (settled := _by_setting(flyer, amount, codes, set(visited), draft)):
        draft.put("currency", settled[0], [replace(at, rule=settled[1])])
    else:
        codes = stated or codes
        draft.put("currency", codes[0], [replace(at, rule="a guess")])
        could_be = " or ".join(codes[:3])
        message = f'"{at.text}" does not show its currency; it could be {could_be}. Confirm it.'
        draft.doubt("unclear_currency", "currency", message, at)


def currency_beside(flyer: Flyer, amount: Amount, draft: Draft) -> str | None:
    """For any other amount: the price's currency, unless its own mark says otherwise."""
    own: str | None = draft.values.get("currency")
    if not amount.mark or own in MARKS[amount.mark]:
        return own
    return readings_of(amount.mark, country=flyer.sender.country)[0]


def _days(draft: Draft) -> int:
    return int(draft.values.get("days") or draft.values.get("nights") or 1)


@once_per_flyer
def _at_its_address(flyer: Flyer) -> list[str]:
    """The currency of the telephone numbers and addresses, if they are all in one country."""
    codes = set(currencies_at_address("\n".join(line.folded for line in flyer.lines)))
    return list(codes) if len(codes) == 1 else []


@once_per_flyer
def _all_marks(flyer: Flyer) -> set[str]:
    marks = {mark for line in flyer.lines for mark in marks_in(line.folded) if len(mark) > 2}
    return marks | {one.mark for row in flyer.amounts.values() for one in row if one.mark}


@once_per_flyer
def _marks_in_statements(flyer: Flyer) -> list[str]:
    statements = [
        line.folded
        for line in flyer.lines
        if line not in flyer.amounts and len(line.text) < 120 and WORDS.has("price", line.folded)
        if not named_role([line.folded]) and not WORDS.has("exchange", line.folded)
    ]
    marks = (mark for text in statements for mark in marks_in(text) if len(mark) > 2)
    return list(dict.fromkeys(marks))


def _stated(flyer: Flyer, price: Placed, fares: list[Placed]) -> list[str]:
    """Named for the prices themselves. A tax in dollars says nothing about them."""
    amount = price.amount
    alike = [
        fare.amount for fare in fares if amount.value < 2 * fare.amount.value < 4 * amount.value
    ]
    for marks in (
        [other.mark for other in alike if other.value == amount.value],
        [mark for part in price.label.parts for mark in marks_in(part) if len(mark) > 1],
        _marks_in_statements(flyer),
        [other.mark for other in alike],
    ):
        meanings = [_meanings(flyer, mark) for mark in marks if mark and mark != amount.mark]
        codes = [one[0] for one in meanings if len(one) == 1]
        if codes := [code for code in codes if not amount.mark or code in MARKS[amount.mark]]:
            return list(dict.fromkeys(codes))
    return []


def _meanings(flyer: Flyer, mark: str) -> list[str]:
    """A Mexican's "pesos" are Mexican, but an Australian's "dollars" need not be American."""
    home = home_currency(flyer.sender.country)
    if mark == "dollars" and home and _is_a_dollar(home):
        return list(dict.fromkeys((home, "USD")))
    return readings_of(mark, country=flyer.sender.country)


def _is_a_dollar(code: str) -> bool:
    return code in MARKS["$"] and code.endswith("D")


def _by_setting(
    flyer: Flyer, amount: Amount, codes: list[str], visited: set[str], draft: Draft
) -> tuple[str, str] | None:
    """The currency and the reason, from who sells the tour and where it goes."""
    if amount.mark and len(codes) == 1:
        return codes[0], "the only likely currency for this partner"
    country, local = flyer.sender.country, _at_its_address(flyer)
    home = home_currency(country) or next(iter(local), None)
    if not home or home not in codes or local not in ([], [home]):
        return None
    daily = amount.value / _days(draft)
    is_abroad = bool(country and visited and country not in visited)
    if amount.mark and is_abroad and "USD" in codes and _days(draft) > 1:
        too_cheap = (rough_usd(daily, home) or 0) < _CHEAPEST_DAY_ABROAD
        if too_cheap and daily < _DEAREST_DAY_AT_HOME:
            return "USD", f"in {home} it would not pay for a trip abroad"
    marks = _all_marks(flyer)
    if any(home not in MARKS[mark] for mark in marks):
        return None
    if visited == {country} and daily > _DEAREST_DAY_AT_HOME and not _is_a_dollar(home):
        return home, "the tour stays at home, and no other currency is named"
    if amount.mark and local and _is_a_dollar(home):
        return home, "the flyer's address is there, and no other dollar is named"
    if codes == [home] and (local or marks or not amount.span.text[-1].isdigit()):
        return home, "the flyer shows no other, and the price is believable only in this one"
    return None
