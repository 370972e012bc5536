"""The offer: a tour with its markup, its dates to come, and nothing of the wholesaler."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from babel import Locale

from tallyport.core.draft import Values
from tallyport.core.plain import Json
from tallyport.packs.tours.offers.markup import Markup, Rates, travellers_in
from tallyport.packs.tours.offers.period import end_of
from tallyport.packs.tours.offers.privacy import Censor

_AS_THEY_ARE = ("days", "nights", "currency", "price_basis", "occupancy", "group_size")
_TEXTS = ("subtitle", "travel_period", "airline", "departure_airport")
_LISTS = ("hotels", "inclusions", "exclusions")


def make_offer(
    tour: Json, *, as_read: Json, names: Iterable[str], markup: Markup, rates: Rates, today: date
) -> Json | None:
    """None once every date, or else the travel period, has passed. Raises MissingRateError.

    `names` are the wholesaler's. `tour` is the stored values, and `as_read` the same before any
    correction: the text may still name a price that has since been changed.
    """
    dates = tour.get("departures") or []
    to_come = sorted((row for row in dates if row["start"] >= str(today)), key=_start)
    is_period_over = (end_of(tour.get("travel_period")) or today) < today
    if not to_come and (dates or is_period_over):
        return None
    if is_period_over:
        tour = tour | {"travel_period": None}
    currency, markup = tour["currency"], markup.in_currency(tour["currency"], rates)

    def public(net: str | None, travellers: int = travellers_in(tour)) -> str | None:
        return net and plain(markup.price(Decimal(net), currency=currency, travellers=travellers))

    departures = [
        {
            "start": row["start"],
            "end": row.get("end"),
            "price": public(row.get("price") or tour["price_from"]),
            "sold_out": bool(row.get("sold_out")),
        }
        for row in to_come
    ]
    bookable = [row["price"] for row in departures if not row["sold_out"]]
    return {
        **{name: tour.get(name) for name in _AS_THEY_ARE},
        **_texts(tour, names=names, prices=_prices_in(tour) | _prices_in(as_read)),
        "price_from": min(bookable, key=Decimal, default=None)
        if dates
        else public(tour["price_from"]),
        "departures": departures,
        "child_fare": public(tour.get("child_fare"), 1),
        "deposit": tour.get("deposit"),
        "single_supplement": tour.get("single_supplement"),
        "countries": tour.get("countries") or [],
        "categories": tour.get("categories") or [],
    }


def good_until(offer: Json) -> date | None:
    """The last day on which nothing in it has passed."""
    first = [date.fromisoformat(row["start"]) for row in offer["departures"][:1]]
    return min(filter(None, [*first, end_of(offer["travel_period"])]), default=None)


def plain(amount: Decimal) -> str:
    return f"{amount:.2f}" if amount % 1 and not amount * 100 % 1 else f"{amount.normalize():f}"


def _start(row: Values) -> str:
    return str(row["start"])


def _prices_in(tour: Json) -> set[Decimal]:
    dated = [row.get("price") for row in tour.get("departures") or []]
    return {Decimal(one) for one in (tour.get("price_from"), tour.get("child_fare"), *dated) if one}


def _texts(tour: Json, *, names: Iterable[str], prices: set[Decimal]) -> Json:
    territories = Locale("en").territories
    countries = [territories.get(code, code) for code in tour.get("countries") or []]
    stops = tour.get("places") or []
    censor = Censor(names=names, places=[*countries, *(s["name"] for s in stops)], prices=prices)
    places = [
        {"name": stop["name"], "country": stop.get("country")}
        for stop in stops
        if not censor.is_private(stop["name"])
    ]
    fees = [(censor.fee_label(fee["label"]), fee) for fee in tour.get("fees") or []]
    days = [
        {"day": row["day"], **{name: censor.text(row.get(name)) for name in ("title", "text")}}
        for row in tour.get("itinerary") or []
    ]
    where = [place["name"] for place in places] or countries
    return {
        "title": censor.title(tour["title"]) or " · ".join(where[:3]) or "Tour",
        **{name: censor.text(tour.get(name)) for name in _TEXTS},
        **{name: list(filter(None, map(censor.text, tour.get(name) or []))) for name in _LISTS},
        "places": places,
        "itinerary": [row for row in days if row["title"] or row["text"]],
        "fees": [
            {
                "label": label,
                "amount": fee["amount"],
                "currency": fee.get("currency") or tour["currency"],
            }
            for label, fee in fees
            if label is not None
        ],
    }
