"""One tour, read field by field from its part of a document."""

from __future__ import annotations

from dataclasses import dataclass

from tallyport.core.draft import Draft
from tallyport.core.ports import Gazetteer
from tallyport.documents.lines import Span, TextLine
from tallyport.packs.tours.airline import read_airline
from tallyport.packs.tours.amount_roles import Placed, place_amounts
from tallyport.packs.tours.categories import read_categories
from tallyport.packs.tours.contents import read_charges, read_hotels, read_lists
from tallyport.packs.tours.departures import read_departures
from tallyport.packs.tours.duration import read_duration
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.itinerary import read_itinerary
from tallyport.packs.tours.places import read_places
from tallyport.packs.tours.price import read_price
from tallyport.packs.tours.title import Wording, read_title, wordings


@dataclass(slots=True)
class Tour:
    """The values that need proof, and where each is printed."""

    flyer: Flyer
    draft: Draft
    placed: list[Placed]
    title_lines: list[TextLine]
    duration: list[Span]
    price: list[Span]
    dates: list[Span]


def read_core(flyer: Flyer, gazetteer: Gazetteer, *, titled_at: TextLine | None = None) -> Tour:
    """`titled_at` is the tour's own heading, where a document sells several."""
    draft = Draft()
    options: list[Wording] = wordings(flyer, gazetteer)
    if titled_at:
        options = [
            o
            for o in options
            if o.line.page == titled_at.page
            and o.line.box.shared_height(titled_at.box) > -o.line.size
            and o.line.size <= 1.2 * titled_at.size
        ] or options
    title_lines = read_title(flyer, options, draft)
    duration = read_duration(flyer, draft)
    placed = place_amounts(flyer)
    price = read_price(flyer, placed, draft)
    dates = read_departures(flyer, placed, draft)
    return Tour(flyer, draft, placed, title_lines, duration, price, dates)


def read_details(tour: Tour, gazetteer: Gazetteer) -> None:
    flyer, draft = tour.flyer, tour.draft
    read_itinerary(flyer, draft)
    read_lists(flyer, tour.placed, draft)
    read_charges(flyer, tour.placed, draft)
    read_hotels(flyer, draft)
    read_airline(flyer, draft)
    read_places(flyer, tour.title_lines, gazetteer, draft)
    read_categories(flyer, tour.title_lines, draft)
