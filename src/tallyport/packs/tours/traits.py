"""Notes on a flyer's form, and when two pictures are the pages of one flyer."""

from __future__ import annotations

from rapidfuzz import fuzz

from tallyport.core.draft import Draft
from tallyport.core.text import squash

COVER, COVER_WITH_DETAILS = "cover", "cover with a details page"
SEASON = "season "


def page_order(one: Draft, other: Draft) -> int:
    """A cover and a details page with the same title and price, for the same length and season."""
    if (COVER in one.traits) == (COVER in other.traits) or not one.values.get("price_from"):
        return 0
    if any(one.values.get(name) != other.values.get(name) for name in ("price_from", "currency")):
        return 0
    days = [draft.values.get("days") for draft in (one, other)]
    seasons = [{t for t in draft.traits if t.startswith(SEASON)} for draft in (one, other)]
    if (all(days) and days[0] != days[1]) or (all(seasons) and seasons[0].isdisjoint(seasons[1])):
        return 0
    first, second = (squash(draft.values.get("title") or "") for draft in (one, other))
    if not (first and second) or fuzz.partial_ratio(first, second) < 85:
        return 0
    return -1 if COVER in one.traits else 1
