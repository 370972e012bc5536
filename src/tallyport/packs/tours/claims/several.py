"""What shows that one of a file's several tours has been given its own terms."""

from __future__ import annotations

from collections.abc import Sequence

from tallyport.core.draft import Draft, Values
from tallyport.packs.tours.claims.page import overlap
from tallyport.packs.tours.tour import Tour


def why_it_stands_alone(tour: Tour, others: Sequence[Draft]) -> str | None:
    draft = tour.draft
    if not others:
        return None  # Two tours could not be parted, so this one is a blend.
    if len(tour.flyer.lines) == 1:
        return None  # The rest of its message was not read.

    def is_own(name: str) -> bool:
        places = draft.evidence.get(name, [])
        theirs = [at for other in others for at in other.evidence.get(name, [])]
        return bool(places) and not any(overlap(one, at) for one in places for at in theirs)

    def is_common(name: str) -> bool:
        return all(_terms(other.values, name) == _terms(draft.values, name) for other in others)

    if not all(is_common(name) or is_own(name) for name in ("days", "nights", "departures")):
        return None
    if is_own("price_from"):
        return "its price is its own, and its duration and dates are its own or every tour's"
    if is_common("price_from") and is_own("departures") and _counts_from_the_only_fare(tour):
        return "the file has one fare, and this tour's own dates say which of them cost more"
    return None


def _counts_from_the_only_fare(tour: Tour) -> bool:
    """A lowest price may be another tour's, unless this one's list adds surcharges to it."""
    fares = {entry.amount.value for entry in tour.placed if entry.is_fare}
    extras = {row["surcharge"] for row in tour.draft.values["departures"] if not row["sold_out"]}
    return len(fares) == 1 and 0 in extras and any(extras)


def _terms(values: Values, name: str) -> object:
    if name == "departures":
        return [(row["start"], row["end"]) for row in values.get(name) or []]
    return values.get(name)
