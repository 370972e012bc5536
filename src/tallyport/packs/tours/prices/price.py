"""The lowest advertised adult price."""

from __future__ import annotations

from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate
from tallyport.documents.lines import Span
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.basis import read_basis
from tallyport.packs.tours.prices.currency import (
    currency_beside,
    is_plausible,
    possible_currencies,
    read_currency,
)
from tallyport.packs.tours.prices.doubts import weigh_price
from tallyport.packs.tours.prices.roles import UNPLACED, Placed


def read_price(flyer: Flyer, placed: list[Placed], draft: Draft) -> list[Span]:
    """Returns where the price is clearly printed."""
    fares = _comparable_fares(flyer, placed, draft)
    lowest = min((fare.amount.value for fare in fares), default=None)
    printings = sorted(
        (fare for fare in fares if fare.amount.value == lowest),
        key=lambda fare: (not fare.headline, fare.amount.doubtful, -fare.amount.span.line.size),
    )
    for entry in placed:
        value, at = f"{entry.amount.value:f}", entry.amount.span.evidence()
        draft.candidates.append(Candidate("price_from", value, entry.role, entry in printings, at))
    if not printings:
        return []
    draft.put("price_from", lowest, (fare.amount.span.evidence() for fare in printings))
    read_basis(flyer, printings, draft)
    weigh_price(flyer, placed, fares, printings, draft)
    clear = [fare for fare in printings if not fare.amount.doubtful] or printings[:1]
    return [fare.amount.span for fare in clear]


def _comparable_fares(flyer: Flyer, placed: list[Placed], draft: Draft) -> list[Placed]:
    """The adult prices of the same currency and order of size as the leading one."""

    def rank(fare: Placed) -> tuple[bool, bool, bool, float]:
        amount = fare.amount
        codes = possible_currencies(flyer, amount, draft)
        believable = any(is_plausible(amount.value, code, draft) for code in codes)
        return believable, fare.headline, bool(amount.mark), amount.span.line.size

    fares = [entry for entry in placed if entry.is_fare]
    fares = fares or [entry for entry in placed if entry.role == UNPLACED and entry.amount.mark]
    if not fares:
        return []
    lead = max(fares, key=rank)
    read_currency(flyer, lead, fares, draft)
    return [
        fare
        for fare in fares
        if fare is lead
        or (
            currency_beside(flyer, fare.amount, draft) == draft.values["currency"]
            and fare.amount.value * (3 if lead.headline else 6) >= lead.amount.value
            and fare.amount.doubtful <= lead.amount.doubtful
        )
    ]
