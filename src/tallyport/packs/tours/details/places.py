"""Where the tour goes, and where it leaves from."""

from __future__ import annotations

from tallyport.core.draft import Draft
from tallyport.core.ports import Gazetteer, Place
from tallyport.documents.lines import Span, TextLine
from tallyport.packs.tours.details.countries import countries_visited
from tallyport.packs.tours.details.sightings import Sighting, Standing, sightings
from tallyport.packs.tours.details.stop_names import settle_stops
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.place_names import STOP_KINDS

_ENOUGH_STOPS = 4
_CITY_STATE = 10_000_000


def read_places(
    flyer: Flyer, title_lines: list[TextLine], gazetteer: Gazetteer, draft: Draft
) -> None:
    seen = sorted(sightings(flyer, title_lines, gazetteer), key=lambda one: -one.standing)
    countries = countries_visited(flyer, seen)
    origin = _origin(flyer, seen, abroad=flyer.sender.country not in countries)
    if origin:
        draft.put("departure_airport", _tidy(origin.span), [origin.span.evidence()])

    stops: dict[Place, Sighting] = {}
    for one in seen:
        place = _stop(one, countries) if one.standing > Standing.ORIGIN else None
        if place and not (origin and place in origin.named.known):
            stops.setdefault(place, one)
    listed = {place: one for place, one in stops.items() if one.standing >= Standing.LISTED}
    stops = listed if len(listed) >= _ENOUGH_STOPS else stops
    settled = settle_stops(stops, seen, countries, gazetteer, draft)
    rows = [{"name": _tidy(span), "country": place.country} for span, place in settled]
    draft.put("places", rows, (span.evidence() for span, _ in settled))
    draft.put("countries", list(countries), map(Span.evidence, countries.values()))


def _origin(flyer: Flyer, seen: list[Sighting], *, abroad: bool) -> Sighting | None:
    """A city at home that follows "from", or opens the first day of a tour abroad."""
    first_day = next(iter(flyer.sections.named(DAY)), None)
    in_title = {one.named.meanings for one in seen if one.standing is Standing.IN_THE_TITLE}
    for one in sorted(seen, key=lambda one: one.span.line.order):
        place = next(iter(one.named.known), None)
        at_home = place and place.country == flyer.sender.country and place.kind != "country"
        section = flyer.sections.of(one.span.line)
        if section and section.kind == DAY and section is not first_day:
            continue
        opens = abroad and first_day and section is first_day
        left_from = opens or one.standing is Standing.ORIGIN
        if at_home and left_from and one.named.meanings not in in_title:
            return one
    return None


def _stop(one: Sighting, countries: dict[str, Span]) -> Place | None:
    meanings = one.named.meanings
    if any(place.kind == "country" and place.population > _CITY_STATE for place in meanings):
        return None
    obscure_will_do = one.named.whole and one.standing >= Standing.LISTED
    for place in meanings:
        believed = obscure_will_do or place.population > 50_000
        fits = place.country in countries and place.kind in STOP_KINDS
        if fits and (place in one.named.known or (believed and not place.alias)):
            return place
    return None


def _tidy(span: Span) -> str:
    return span.text.title() if span.text.isupper() else span.text
