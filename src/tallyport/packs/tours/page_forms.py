"""Covers and details pages: which is which, and when two pictures are one document."""

from __future__ import annotations

from rapidfuzz import fuzz

from tallyport.core.draft import Draft
from tallyport.core.text import squash
from tallyport.packs.tours.departures import announced_years
from tallyport.packs.tours.tour import Tour

COVER, COVER_WITH_DETAILS = "cover", "cover with a details page"
_SEASON = "season "
_DETAILS = ("itinerary", "departures", "travel_period")


def note_form(tour: Tour) -> None:
    draft = tour.draft
    detail_pages = {(at.file, at.page) for name in _DETAILS for at in draft.evidence.get(name, [])}
    priced_pages = {(at.file, at.page) for at in draft.evidence.get("price_from", [])}
    if not detail_pages and len(tour.flyer.layout.pages) == 1 and draft.values.get("days") != 1:
        draft.traits.add(COVER)
    elif detail_pages and priced_pages - detail_pages and priced_pages & detail_pages:
        draft.traits.add(COVER_WITH_DETAILS)
    draft.traits.update(f"{_SEASON}{year}" for year in announced_years(tour.flyer))


def page_order(one: Draft, other: Draft) -> int:
    """A cover and a details page with the same title and price, for the same length and season."""
    if (COVER in one.traits) == (COVER in other.traits) or not one.values.get("price_from"):
        return 0
    if any(one.values.get(name) != other.values.get(name) for name in ("price_from", "currency")):
        return 0
    days = [draft.values.get("days") for draft in (one, other)]
    seasons = [{t for t in draft.traits if t.startswith(_SEASON)} for draft in (one, other)]
    if any(all(pair) and pair[0] != pair[1] for pair in (days, seasons)):
        return 0
    titles = [squash(draft.values.get("title") or "") for draft in (one, other)]
    if not all(titles) or fuzz.partial_ratio(*titles) < 85:
        return 0
    return -1 if COVER in one.traits else 1
