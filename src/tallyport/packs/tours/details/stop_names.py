"""Stops whose names need the rest of the tour, or a person, to say which place is meant."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate
from tallyport.core.ports import ANSWERED_PLACE, UNCERTAIN_PLACE, Gazetteer, Place, Resolution
from tallyport.documents.lines import Span, TextLine
from tallyport.packs.tours.details.sightings import Sighting, Standing
from tallyport.packs.tours.place_names import STOP_KINDS

Stop = tuple[Span, Place]

_ITEM = re.compile(r"(?:[^•·●|/,;:>→–—*+&()-]|(?<=[a-z])-(?=[a-z]))+")
_NAME = re.compile(r"(?=.{3,60}$)(?!.*\d\d)[^\W\d_][\w.'’-]*(?: [^\W\d_][\w.'’-]*){0,3}")
_MOST_NAMES = 60


def settle_stops(
    stops: dict[Place, Sighting],
    seen: Sequence[Sighting],
    countries: dict[str, Span],
    gazetteer: Gazetteer,
    draft: Draft,
) -> list[Stop]:
    """An uncertain name is left out and noted as a candidate. `countries` follows suit."""
    visits = [one for one in seen if one.standing > Standing.ORIGIN and one.named.known]
    context = list(dict.fromkeys(one.span.text for one in [*stops.values(), *visits]))
    guesses: list[tuple[Span, Place | None]] = [(one.span, place) for place, one in stops.items()]
    guesses += [(span, None) for span in _listed_among(stops, seen)]
    found = [gazetteer.resolve(span.text, context) for span, _ in guesses[:_MOST_NAMES]]
    sure = {one.place.country for one in found if one.place}
    sure |= {one.named.known[0].country for one in visits if one.named.known[0].kind == "country"}

    settled: dict[tuple[str, str | None], Stop] = {}
    for at, (span, guess) in enumerate(guesses):
        place, role = (
            _meant(guess, found[at], sure, countries) if at < len(found) else (guess, None)
        )
        if role:
            draft.candidates.append(
                Candidate("places", span.text, role, role == ANSWERED_PLACE, span.evidence())
            )
        if place and place.country and role:
            countries.setdefault(place.country, span)
        if place and place.country in countries and place.kind in STOP_KINDS:
            settled.setdefault((place.name, place.country), (span, place))
    _drop_unfounded(countries, guesses, kept=sure | {country for _, country in settled})
    return list(settled.values())


def _meant(
    guess: Place | None, found: Resolution, sure: set[str | None], countries: Container[str]
) -> tuple[Place | None, str | None]:
    if found.basis == "alias":
        return found.place, ANSWERED_PLACE
    if found.basis != "uncertain":
        fits = found.place and found.place.kind in STOP_KINDS and found.place.country in countries
        is_elsewhere = guess is None or (found.place and found.place.country != guess.country)
        return found.place if fits and is_elsewhere else guess, None
    # A tour keeps only a place's country, so namesakes within one are the same to it.
    possible = {place.country for place in found.candidates}
    if guess and (len(possible) < 2 or possible & sure == {guess.country}):
        return guess, None
    return None, UNCERTAIN_PLACE


def _listed_among(stops: dict[Place, Sighting], seen: Sequence[Sighting]) -> Iterator[Span]:
    """The other items of each line that is mostly a list of stops: "Hanoi • Pu Luong • Sapa"."""
    spotted: dict[TextLine, list[Sighting]] = defaultdict(list)
    for one in seen:
        spotted[one.span.line].append(one)
    taken = {one.span.text.casefold() for one in stops.values()}
    for line, names in spotted.items():
        listed = [one for one in names if one.named.whole and one.standing >= Standing.LISTED]
        items = [item for item in _ITEM.finditer(line.text) if item[0].strip()]
        if len(listed) < max(2, len(items) / 2):
            continue
        for item in items:
            text = item[0].strip()
            start, end = item.start() + item[0].index(text), item.end()
            is_known = any(start <= one.span.start < end and one.named.known for one in names)
            if _NAME.fullmatch(text) and text[0].isupper() and not is_known:
                if text.casefold() not in taken:
                    yield line.span(start, start + len(text))
                taken.add(text.casefold())


def _drop_unfounded(
    countries: dict[str, Span],
    guesses: Sequence[tuple[Span, Place | None]],
    *,
    kept: set[str | None],
) -> None:
    """A country goes if a name that turned out otherwise was all that spoke for it."""
    for span, guess in guesses:
        code = guess.country if guess else None
        if code and code not in kept and code in countries and countries[code].text == span.text:
            del countries[code]
