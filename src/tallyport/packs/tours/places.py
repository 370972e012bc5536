"""Where the tour goes, and where it leaves from."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum

from tallyport.core.draft import Draft
from tallyport.core.ports import Gazetteer, Place
from tallyport.documents.lines import Span, TextLine
from tallyport.packs.tours.airline import airlines_in
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.letterhead import Letterhead
from tallyport.packs.tours.place_names import Named, place_names
from tallyport.packs.tours.vocabulary import WORDS

_AFTER_ORIGIN = re.compile(rf"{WORDS.regex('origin')}\W*$")
_AFTER_TOWARDS = re.compile(rf"{WORDS.regex('towards')} $")
_ENOUGH_STOPS = 4


class Standing(IntEnum):
    """How surely a name in that position is a stop of the tour."""

    IN_PASSING = 1
    LISTED = 2
    IN_THE_TITLE = 3


def read_places(
    flyer: Flyer, title_lines: list[TextLine], gazetteer: Gazetteer, draft: Draft
) -> None:
    found = list(_names(flyer, title_lines, gazetteer))
    origins = [named for named, _ in found if _follows(_AFTER_ORIGIN, named.span) and named.known]
    first_day = [
        n
        for n, _ in found
        if flyer.days[:1] == [1]
        and flyer.sections.of(n.span.line) is flyer.sections.named(DAY)[0]
        and n.known
    ]
    countries = _countries(found, home=flyer.sender.country)
    home = [
        n
        for n in (*origins, *first_day)
        if n.known[0].country == flyer.sender.country and n.known[0].kind != "country"
    ]
    abroad = flyer.sender.country not in countries
    origin = next(
        (n for n in home if (abroad or n in origins) and not _in_title(n, title_lines)), None
    )
    if origin:
        draft.put("departure_airport", _tidy(origin.span.text), [origin.span.evidence()])

    stops: dict[tuple[str, str | None], tuple[Named, Standing]] = {}
    for named, standing in sorted(found, key=lambda pair: -pair[1]):
        place = _meaning(named, standing, countries)
        if (
            place
            and not (origin and place == origin.known[0])
            and (named not in origins or standing > Standing.LISTED)
        ):
            stops.setdefault((place.name, place.country), (named, standing))
    if sum(standing > Standing.IN_PASSING for _, standing in stops.values()) >= _ENOUGH_STOPS:
        stops = {key: stop for key, stop in stops.items() if stop[1] > Standing.IN_PASSING}
    rows = [
        {"name": _tidy(named.span.text), "country": key[1]} for key, (named, _) in stops.items()
    ]
    draft.put("places", rows, (named.span.evidence() for named, _ in stops.values()))
    draft.put("countries", list(countries), (span.evidence() for span in countries.values()))


def _names(
    flyer: Flyer, title_lines: list[TextLine], gazetteer: Gazetteer
) -> Iterator[tuple[Named, Standing]]:
    letterhead = Letterhead(flyer)
    for line in flyer.lines:
        section = flyer.sections.kind_of(line)
        if line not in title_lines and (
            letterhead.has(line)
            or section not in (None, DAY, "itinerary", "highlights", "dates", "hotels")
        ):
            continue
        airlines = [span for _, span in airlines_in(line)]
        for named in place_names(line, gazetteer):
            if any(span.start <= named.span.start < span.end for span in airlines):
                continue
            if line in title_lines:
                yield named, Standing.IN_THE_TITLE
            elif (section == DAY and flyer.sections.is_heading(line)) or (
                named.whole and (section != DAY or line.text.isupper()) and not _is_prose(line)
            ):
                yield named, Standing.LISTED
            elif (
                _follows(_AFTER_TOWARDS, named.span)
                or _follows(_AFTER_ORIGIN, named.span)
                or (not section and len(line.text) < 30)
            ):
                yield named, Standing.IN_PASSING


def _countries(found: list[tuple[Named, Standing]], *, home: str | None) -> dict[str, Span]:
    votes: Counter[str] = Counter()
    where: dict[str, Span] = {}
    seen = set()
    for named, standing in sorted(found, key=lambda pair: -pair[1]):
        place = next(iter(named.known), None)
        if (
            place
            and place.country
            and place not in seen
            and not _follows(_AFTER_ORIGIN, named.span)
        ):
            seen.add(place)
            votes[place.country] += (1, 3, 6)[standing - 1] + (
                place.kind == "country" and standing > 1
            )
            where.setdefault(place.country, named.span)
    least = 3 if max(votes.values(), default=0) >= 3 else max(votes.values(), default=0)
    chosen = [code for code in where if votes[code] >= least]
    # The home country is named on every international tour, as the place that it leaves from.
    if home in chosen and len(chosen) > 1:
        elsewhere = sum(votes[code] for code in chosen if code != home)
        chosen = (
            [code for code in chosen if code != home]
            if votes[home] <= max(elsewhere, 6)
            else [code for code in chosen if code == home or votes[code] > 4]
        )
    return {code: where[code] for code in chosen}


def _meaning(named: Named, standing: Standing, countries: dict[str, Span]) -> Place | None:
    obscure_will_do = named.whole and standing > Standing.IN_PASSING
    for place in named.meanings:
        is_stop = place.kind in ("city", "destination", "region")
        believed = place in named.known or (
            not place.alias and (obscure_will_do or place.population > 50_000)
        )
        if place.country in countries and is_stop and believed:
            # A city state is a stop; a town that shares its country's name is not.
            country = next((other for other in named.meanings if other.kind == "country"), None)
            return place if not country or country.population < 10_000_000 else None
    return None


def _follows(words: re.Pattern[str], span: Span) -> bool:
    return bool(words.search(span.line.folded[max(0, span.start - 20) : span.start]))


def _in_title(named: Named, title_lines: list[TextLine]) -> bool:
    return named.span.line in title_lines and not _follows(_AFTER_ORIGIN, named.span)


def _is_prose(line: TextLine) -> bool:
    return sum(word.text[0].islower() for word in line.line.words) > 3


def _tidy(name: str) -> str:
    return name.title() if name.isupper() else name
