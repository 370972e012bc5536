"""The prices of dates that follow from the headline price."""

from __future__ import annotations

from decimal import Decimal

from tallyport.core.draft import Values


def with_derived_prices(values: Values) -> Values:
    """A date that is priced by a surcharge, or not at all, follows the headline price."""
    rows = [_completed(row, values.get("price_from")) for row in values.get("departures") or []]
    return values | {"departures": rows}


def without_derived_prices(values: Values) -> Values:
    rows = [
        row if row.get("surcharge") is None else row | {"price": None}
        for row in values.get("departures") or []
    ]
    return values | {"departures": rows}


def with_printed_prices(values: Values, *, read: Values) -> Values:
    """A headline that moved only because one date was repriced takes no other date with it."""
    headline = values["price_from"]
    if headline == read["price_from"]:
        return values
    printed = {row["start"]: row for row in with_derived_prices(read)["departures"]}
    rows = with_derived_prices(values)["departures"]
    edited = {
        row["start"]: row
        for row in rows
        if row["start"] in printed and row["surcharge"] != printed[row["start"]]["surcharge"]
    }
    if not any(row["surcharge"] is not None or row["price"] == headline for row in edited.values()):
        return values
    kept = [
        row | {"price": printed[row["start"]]["price"], "surcharge": None}
        if row["start"] in printed and row["start"] not in edited and row["surcharge"] is not None
        else row
        for row in rows
    ]
    return values | {"departures": kept}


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


def _completed(departure: Values, headline: Decimal | None) -> Values:
    departure = departure | {"sold_out": bool(departure.get("sold_out"))}
    surcharge = departure.get("surcharge")
    if headline is None or (surcharge is None and departure.get("price") is not None):
        return departure
    return departure | {"price": headline + (surcharge or 0), "surcharge": surcharge or Decimal(0)}
