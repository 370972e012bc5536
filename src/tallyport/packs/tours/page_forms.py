"""Whether a flyer is only a cover, or a cover with its details page."""

from __future__ import annotations

from tallyport.packs.tours.dates.season import announced_years
from tallyport.packs.tours.tour import Tour
from tallyport.packs.tours.traits import COVER, COVER_WITH_DETAILS, SEASON

_DETAILS = ("itinerary", "departures", "travel_period")


def note_form(tour: Tour) -> None:
    draft = tour.draft
    detailed = {(at.file, at.page) for name in _DETAILS for at in draft.evidence.get(name, [])}
    priced = {(at.file, at.page) for at in draft.evidence.get("price_from", [])}
    if not detailed and len(tour.flyer.layout.pages) == 1 and draft.values.get("days") != 1:
        draft.traits.add(COVER)
    elif priced - detailed and priced & detailed:
        draft.traits.add(COVER_WITH_DETAILS)
    draft.traits.update(f"{SEASON}{year}" for year in announced_years(tour.flyer))
