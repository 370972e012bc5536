"""Checks on a tour's values, whoever supplied them."""

from __future__ import annotations

from collections.abc import Iterator

from babel.numbers import is_currency

from tallyport.core.draft import Draft, Values
from tallyport.core.problems import Kind, Problem
from tallyport.packs.tours.date_roles import fits
from tallyport.packs.tours.page_forms import COVER, COVER_WITH_DETAILS

_MOST_NIGHTS_IN_TRANSIT = 3


def check_tour(draft: Draft, *, partner_traits: frozenset[str]) -> list[Problem]:
    problems = [
        Problem(code, name, message, Kind.CONFLICT, next(iter(draft.evidence.get(name, [])), None))
        for code, name, message in _conflicts(draft.values)
    ]
    if (
        COVER in draft.traits
        and COVER_WITH_DETAILS in partner_traits
        and not draft.values.get("departures")
    ):
        message = (
            "This looks like a cover without the details page that this partner's flyers have. "
            "Send that page too, or confirm that there is none."
        )
        problems.append(Problem("lone_cover", "departures", message))
    return problems


def _conflicts(values: Values) -> Iterator[tuple[str, str, str]]:
    days, nights = values.get("days"), values.get("nights")
    price, currency = values.get("price_from"), values.get("currency")
    if price is not None and price <= 0:
        yield "impossible_price", "price_from", f"The price is {price}. Correct it."
    if currency and not is_currency(currency):
        yield (
            "unknown_currency",
            "currency",
            f'"{currency}" is no currency code. Give one such as USD.',
        )
    if (days is not None and days < 1) or (nights is not None and nights < 0):
        yield "impossible_duration", "days", "A tour lasts at least one day. Correct the duration."
    elif days and nights is not None and not 0 <= days - nights <= _MOST_NIGHTS_IN_TRANSIT:
        yield (
            "impossible_duration",
            "nights",
            f"{days} days cannot have {nights} nights. Correct one of them.",
        )

    departures = values.get("departures") or []
    lengths = [((row["end"] - row["start"]).days + 1, row) for row in departures if row.get("end")]
    wrong = [(n, row) for n, row in lengths if n < 1 or not fits(n, days=days, nights=nights)]
    if wrong:
        length, row = wrong[0]
        stated = f"{days} days" if days else f"{nights} nights"
        others = f" (and so for {len(wrong) - 1} more)" if len(wrong) > 1 else ""
        span = f"{row['start']} to {row['end']}"
        cause = (
            f"{span} is {length} days, but the tour is {stated}"
            if length > 0
            else f"{span} ends before it starts"
        )
        yield (
            "dates_contradict_duration",
            "departures",
            f"{cause}{others}. Correct the dates or the duration.",
        )
    if cheaper := [
        row for row in departures if price and row.get("price") and row["price"] < price
    ]:
        yield (
            "departure_below_price",
            "price_from",
            f"The departure on {cheaper[0]['start']} costs {cheaper[0]['price']}, less than the lowest price of {price}. Correct one of them.",
        )
