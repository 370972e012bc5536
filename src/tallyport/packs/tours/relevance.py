"""Whether a document sells a tour at all."""

from __future__ import annotations

from tallyport.core.text import fold
from tallyport.packs.tours.prices.roles import ADULT
from tallyport.packs.tours.tour import Tour
from tallyport.packs.tours.vocabulary import WORDS

_HEADLINES = 4


def is_about_something_else(tour: Tour) -> bool:
    """A visa service or a raffle also has a headline, a country and a price."""
    if _has_the_shape_of_a_tour(tour):
        return False
    first_page = next(iter(tour.flyer.layout.pages.values()), [])
    worded = [line for line in first_page if len(line.text) > 4]
    largest = sorted(worded, key=lambda line: -line.size)[:_HEADLINES]
    title = fold(tour.draft.values.get("title", ""))
    if WORDS.has("not_a_tour", title) and not tour.printed["days"]:
        return not WORDS.has("trip", title)
    off_topic = any(WORDS.has("not_a_tour", line.folded) for line in largest)
    is_scheduled = bool(tour.printed["days"] and tour.printed["departures"])
    on_topic = WORDS.has("tour", title) or is_scheduled
    return off_topic and not on_topic


def sells_a_tour(tour: Tour) -> bool:
    if _has_the_shape_of_a_tour(tour):
        return True
    values = tour.draft.values
    short_lines = (line.folded for line in tour.flyer.lines if len(line.text) < 45)
    about_travel = "countries" in values or any(WORDS.has("tour", text) for text in short_lines)
    has_terms = (
        any(entry.role == ADULT for entry in tour.placed)
        or bool(tour.printed["days"])
        or not values.keys().isdisjoint(("departures", "inclusions"))
    )
    return about_travel and has_terms


def _has_the_shape_of_a_tour(tour: Tour) -> bool:
    return len(tour.flyer.days) > 1 or any(length.is_pair for length in tour.flyer.lengths)
