"""When a tour is worth a post, and whether that is still so. All prices here are public ones."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal

from tallyport.app.features.catalogue.posts.kinds import Kind
from tallyport.core.plain import Json

NEAR = timedelta(days=21)
TOO_NEAR = timedelta(days=3)
"""There is no time left to sell a seat."""
_FROM = ""
_TERMS = ("currency", "price_basis", "occupancy", "group_size")


@dataclass(frozen=True, slots=True)
class Occasion:
    kind: Kind
    key: str
    facts: Json = field(default_factory=dict)


NEW_TOUR = Occasion(Kind.NEW, "new")


def leaving(start: str) -> Occasion:
    return Occasion(Kind.DEPARTURE, f"departure {start}", {"start": start})


def bookable(offer: Json) -> dict[str, Json]:
    """By start, soonest first; of a day's several departures, the cheapest."""
    rows = (
        row | {"price": row["price"] or offer["price_from"]}
        for row in offer["departures"]
        if not row["sold_out"]
    )
    found: dict[str, Json] = {}
    for row in sorted(rows, key=lambda row: (row["start"], Decimal(row["price"]))):
        found.setdefault(row["start"], row)
    return found


def prices_of(offer: Json) -> Json:
    """The price of each date and the lowest, with the terms under which they can be compared."""
    amounts = {start: row["price"] for start, row in bookable(offer).items()}
    if offer["price_from"]:
        amounts[_FROM] = offer["price_from"]
    return {"amounts": amounts, "terms": [offer[name] for name in _TERMS]}


def price_drop(earlier: list[Json], offer: Json, *, key: str) -> Occasion | None:
    """Of the lowest price, or else of the cheapest date that fell.

    `earlier` are ways to price the tour as it was, and the drop is from the lowest of them.
    """
    now = prices_of(offer)
    if any(prices["terms"] != now["terms"] for prices in earlier):
        return None
    falls = []
    for start, after in now["amounts"].items():
        if all(start in prices["amounts"] for prices in earlier):
            before = min((prices["amounts"][start] for prices in earlier), key=Decimal)
            if Decimal(after) < Decimal(before):
                falls.append({"start": start, "before": before, "after": after})
    if not falls:
        return None
    fall = min(falls, key=lambda one: (Decimal(one["after"]), one["start"]))
    return Occasion(Kind.PRICE_DROP, key, fall | {"terms": now["terms"]})


def next_departure(offer: Json, *, today: date, besides: Collection[str]) -> date | None:
    """The first that can still be sold, and whose occasion is not among these."""
    soonest = (today + TOO_NEAR).isoformat()
    starts = (s for s in bookable(offer) if s >= soonest and leaving(s).key not in besides)
    return next(map(date.fromisoformat, starts), None)


def still_holds(kind: str, facts: Json, offer: Json) -> bool:
    prices = prices_of(offer)
    amount = prices["amounts"].get(facts.get("start", _FROM))
    if amount is None or kind != Kind.PRICE_DROP:
        return amount is not None
    return Decimal(amount) == Decimal(facts["after"]) and prices["terms"] == facts["terms"]
