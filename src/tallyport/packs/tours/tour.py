"""One tour, read field by field from its part of a document."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from tallyport.core.draft import Draft
from tallyport.core.ports import Gazetteer
from tallyport.documents.lines import Span, TextLine
from tallyport.packs.tours.dates.departures import read_departures
from tallyport.packs.tours.dates.schedule import find_schedule
from tallyport.packs.tours.dates.tariff import find_tariff
from tallyport.packs.tours.details.airline import read_airline
from tallyport.packs.tours.details.categories import read_categories
from tallyport.packs.tours.details.charges import read_charges
from tallyport.packs.tours.details.hotels import read_hotels
from tallyport.packs.tours.details.itinerary import read_itinerary
from tallyport.packs.tours.details.places import read_places
from tallyport.packs.tours.duration import Duration
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.lists.reading import read_lists
from tallyport.packs.tours.place_names import place_names
from tallyport.packs.tours.prices.price import read_price
from tallyport.packs.tours.prices.roles import Placed, place_amounts
from tallyport.packs.tours.stated_duration import read_duration
from tallyport.packs.tours.titles.title import read_title
from tallyport.packs.tours.wordings import Wording, wordings


@dataclass(slots=True)
class Tour:
    flyer: Flyer
    draft: Draft
    wordings: list[Wording]
    placed: list[Placed]
    title_lines: list[TextLine]
    printed: dict[str, list[Span]]
    """Where each of the values that need proof stands: `days`, `price_from` and `departures`."""
    heading: TextLine | None
    readings: list[Draft] = field(default_factory=list)
    """What each look at the page gave. One of them is `draft`."""


def read_core(
    flyer: Flyer,
    gazetteer: Gazetteer,
    *,
    heading: TextLine | None = None,
    titles: Sequence[str] = (),
) -> Tour:
    """`heading` is the tour's own, where a document sells several."""
    draft = Draft()
    options = wordings(flyer, gazetteer)
    own = [option for option in options if heading and _continues(option.line, heading)]
    title_lines = read_title(flyer, own or options, gazetteer, draft, titles, heading)
    printed = {"days": read_duration(flyer, draft)}
    duration = Duration.of(draft.values if printed["days"] else {})
    placed = place_amounts(flyer)
    names = [named for line in title_lines for named in place_names(line, gazetteer)]
    visited = [named.known[0].country or "" for named in names if named.known]
    schedule = find_schedule(flyer, placed, duration)
    tariff = find_tariff(schedule, placed)
    placed = tariff.placed
    printed["price_from"] = read_price(flyer, placed, draft, visited)
    printed["departures"] = read_departures(schedule, tariff, draft)
    return Tour(flyer, draft, options, placed, title_lines, printed, heading)


def read_details(tour: Tour, gazetteer: Gazetteer) -> None:
    flyer, draft = tour.flyer, tour.draft
    read_itinerary(flyer, draft)
    read_lists(flyer, tour.placed, draft)
    read_charges(flyer, tour.placed, draft)
    read_hotels(flyer, draft)
    read_airline(flyer, draft)
    read_places(flyer, tour.title_lines, gazetteer, draft)
    read_categories(flyer, tour.title_lines, draft)


def _continues(line: TextLine, heading: TextLine) -> bool:
    close = line.page == heading.page and line.box.shared_height(heading.box) > -line.size
    return close and line.size <= 1.2 * heading.size
