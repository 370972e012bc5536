"""What makes a tour the same tour, and what follows from its other values."""

from __future__ import annotations

from decimal import Decimal

from tallyport.core.draft import Values
from tallyport.core.text import squash

_EDITION = ("title", "subtitle", "departure_airport", "airline")


def is_reissue(new: Values, old: Values) -> bool:
    """A title alone names no product: the length, the airport and some date must agree too."""
    if not new.get("title") or any(new.get(name) != old.get(name) for name in ("days", "nights")):
        return False
    if any(squash(new.get(name) or "") != squash(old.get(name) or "") for name in _EDITION):
        return False
    starts = [{row["start"] for row in tour.get("departures") or []} for tour in (new, old)]
    if any(starts):
        return not starts[0].isdisjoint(starts[1])
    return new.get("travel_period") == old.get("travel_period")


def with_derived_prices(values: Values) -> Values:
    """A date that is priced by a surcharge, or not at all, follows the headline price."""
    rows = [_completed(row, values.get("price_from")) for row in values.get("departures") or []]
    return values | {"departures": rows}


def with_own_prices(changes: Values, *, current: Values) -> Values:
    """A date's price that a person changed stands, whatever surcharge was left beside it."""
    if "departures" not in changes:
        return changes
    headline = (current | changes).get("price_from") or 0
    before = {(row["start"], row["price"]) for row in current.get("departures") or []}

    def is_own(row: Values) -> bool:
        price = row.get("price")
        follows = price in (None, headline + (row.get("surcharge") or 0))
        return not follows and (row["start"], price) not in before

    rows = [row | {"surcharge": None} if is_own(row) else row for row in changes["departures"]]
    return changes | {"departures": rows}


def summary(values: Values) -> str:
    length = "".join(f"{values[n]}{n[0].upper()}" for n in ("days", "nights") if values.get(n))
    amount = values.get("price_from")
    price = amount and f"{values.get('currency') or ''} {amount:,f}".strip()
    count = len(values.get("departures") or [])
    dates = f"{count} departure{'s' * (count > 1)}" if count else None
    return ", ".join(filter(None, (values.get("title") or "Untitled", length, price, dates)))


def _completed(departure: Values, headline: Decimal | None) -> Values:
    departure = departure | {"sold_out": bool(departure.get("sold_out"))}
    surcharge = departure.get("surcharge")
    if headline is None or (surcharge is None and departure.get("price") is not None):
        return departure
    return departure | {"price": headline + (surcharge or 0), "surcharge": surcharge or Decimal(0)}
