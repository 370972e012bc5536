"""Checks on a tour's values, whoever supplied them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from babel.numbers import is_currency

from tallyport.core.draft import Draft, Values
from tallyport.core.problems import Kind, Problem
from tallyport.core.text import squash
from tallyport.packs.tours.duration import Duration
from tallyport.packs.tours.traits import (
    COMPLETE,
    CONTINUED,
    COVER,
    COVER_WITH_DETAILS,
    LETTERHEAD,
    SEPARATE_PICTURES,
    pictures_among,
)

Conflict = tuple[str, str, str]
"""Code, field and message."""

_USUALLY_TWO = "This looks like a cover without the details page that this partner's flyers have."
_CONTINUED = "This page says that another follows."
_SEND_IT = "Send that page too, or confirm that there is none."
_UNPAIRED = (
    "Another of this partner's pictures may be a page of the same flyer, but their titles, prices "
    "or durations differ. Join the two, or confirm that they are separate tours."
)


def check_tour(draft: Draft, *, partner_traits: frozenset[str]) -> list[Problem]:
    values = draft.values
    problems = [
        Problem(code, name, message, Kind.CONFLICT, draft.place_of(name))
        for code, name, message in (*_of_the_price(values), *_of_the_duration(values))
    ]
    if message := _lacks_a_page(draft, partner_traits):
        problems.append(Problem("lone_cover", "departures", message))
    if not draft.raised("unclear_title"):
        problems += islice(_of_the_letterhead(draft, partner_traits), 1)
    return problems


def _of_the_letterhead(draft: Draft, partner_traits: frozenset[str]) -> Iterator[Problem]:
    for at in draft.evidence.get("title", []):
        if at.box and LETTERHEAD + squash(at.text) in partner_traits:
            message = (
                f'"{at.text}" is the letterhead on other flyers of this partner. Check the title.'
            )
            yield Problem("unclear_title", "title", message, place=at)


def _lacks_a_page(draft: Draft, partner_traits: frozenset[str]) -> str | None:
    if COVER in draft.traits and draft.values.get("departures"):
        return None  # A person has supplied what the other page would.
    for own in pictures_among(draft.traits):
        if any(map(own.may_go_with, pictures_among(partner_traits))):
            return _UNPAIRED
    if COVER not in draft.traits:
        return None
    if CONTINUED in draft.traits:
        return f"{_CONTINUED} {_SEND_IT}"
    # A page cannot drop out of a PDF, so such flyers say nothing against a complete poster.
    habit = SEPARATE_PICTURES if COMPLETE in draft.traits else COVER_WITH_DETAILS
    return f"{_USUALLY_TWO} {_SEND_IT}" if habit in partner_traits else None


def _of_the_price(values: Values) -> Iterator[Conflict]:
    price, currency = values.get("price_from"), values.get("currency")
    if price is not None and price <= 0:
        yield "impossible_price", "price_from", f"The price is {price}. Correct it."
    if currency and not is_currency(currency):
        message = f'"{currency}" is no currency code. Give one such as USD.'
        yield "unknown_currency", "currency", message
    for row in values.get("departures") or []:
        if price and row.get("price") and row["price"] < price:
            message = (
                f"The departure on {row['start']} costs {row['price']}, less than the lowest "
                f"price of {price}. Correct one of them."
            )
            yield "departure_below_price", "price_from", message
            return


def _of_the_duration(values: Values) -> Iterator[Conflict]:
    duration = Duration.of(values)
    if not duration.is_possible:
        yield "impossible_duration", "days", f"No tour lasts {duration}. Correct the duration."
    causes = []
    for row in values.get("departures") or []:
        length = (row["end"] - row["start"]).days + 1 if row.get("end") else None
        dates = f"{row['start']} to {row.get('end')}"
        if length is not None and length < 1:
            causes.append(f"{dates} ends before it starts")
        elif length and duration.is_stated and not duration.matches(length):
            causes.append(f"{dates} is {length} days, but the tour is {duration}")
    if causes:
        more = f", and {len(causes) - 1} more do not fit" if causes[1:] else ""
        message = f"{causes[0]}{more}. Correct the dates or the duration."
        yield "dates_contradict_duration", "departures", message
