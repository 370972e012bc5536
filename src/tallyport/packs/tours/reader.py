"""From a document to the drafts of the tours that it sells."""

from __future__ import annotations

from collections.abc import Sequence

from tallyport.core.draft import Draft
from tallyport.core.pack import Part, Sender
from tallyport.core.ports import Gazetteer
from tallyport.core.text import fold
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.page_forms import note_form
from tallyport.packs.tours.proof import prove
from tallyport.packs.tours.splitting import split_offers
from tallyport.packs.tours.title import wordings
from tallyport.packs.tours.tour import Tour, read_core, read_details
from tallyport.packs.tours.vocabulary import WORDS


def read_tours(parts: Sequence[Part], *, sender: Sender, gazetteer: Gazetteer) -> list[Draft]:
    names = [part.name for part in parts]

    def read(layout: Layout, heading: TextLine | None = None) -> Tour:
        return read_core(
            Flyer(layout, sender=sender, file_names=names), gazetteer, titled_at=heading
        )

    def finish(first: Tour, heading: TextLine | None = None) -> Tour:
        tour = prove(first, parts, lambda layout: read(layout, heading), search=heading is None)
        read_details(tour, gazetteer)
        return tour

    whole = read(Layout.of(parts))
    if _is_about_something_else(whole):
        return []
    offers = split_offers(whole.flyer, wordings(whole.flyer, gazetteer), whole.placed)
    if not offers:
        tour = finish(whole)
        note_form(tour)
        return [tour.draft] if _sells_a_tour(tour) else []
    tours = [finish(read(offer.layout, offer.heading), offer.heading) for offer in offers]
    for tour, offer in zip(tours, offers, strict=True):
        others = {line for other in offers if other is not offer for line in other.layout.lines}
        if (
            any(span.line in others for span in (*tour.duration, *tour.dates))
            or "departures" not in tour.draft.values
        ):
            message = f"this is one of {len(tours)} tours in the file, and not all of its details stand with it. Check them."
            tour.draft.doubt("several_tours", None, message, offer.heading.evidence())
    return [tour.draft for tour in tours]


def _is_about_something_else(tour: Tour) -> bool:
    """A visa service or a raffle also has a headline, a country and a price."""
    flyer = tour.flyer
    if len(flyer.days) > 1 or any(length.is_pair for length in flyer.lengths):
        return False
    first_page = next(iter(flyer.layout.pages.values()), [])
    largest = sorted(
        (line for line in first_page if len(line.text) > 4), key=lambda line: -line.size
    )[:4]
    headline = " ".join(line.folded for line in (*tour.title_lines, *largest))
    return WORDS.has("not_a_tour", headline) and not WORDS.has(
        "tour", fold(tour.draft.values.get("title", ""))
    )


def _sells_a_tour(tour: Tour) -> bool:
    values = tour.draft.values
    if len(values.get("itinerary", [])) > 1 or any(length.is_pair for length in tour.flyer.lengths):
        return True
    about_travel = "countries" in values or any(
        WORDS.has("tour", line.folded) for line in tour.flyer.lines if len(line.text) < 45
    )
    labelled_price = any(entry.role == "adult" for entry in tour.placed)
    return about_travel and (
        labelled_price or bool(tour.duration) or "departures" in values or "inclusions" in values
    )
