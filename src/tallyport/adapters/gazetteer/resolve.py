"""Picks the place that a name means, from the company that it keeps."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from tallyport.adapters.gazetteer.measures import kilometres, prominence
from tallyport.adapters.gazetteer.own_tables import generic_words
from tallyport.core.ports import Gazetteer, Place
from tallyport.core.text import squash, words_of

_MOST_WORDS = 10
_NEIGHBOUR_KM = 400
_SAME_TRIP_KM = 1_500
_SAME_PLACE_KM = 60
_WEIGHT_OF_A_NEIGHBOUR = 25
# Below this score a match is as likely an ordinary word that some small town also bears.
_LEAST_SCORE = 100_000
_LEAD_OVER_RIVALS = 3


def resolve(name: str, context: Sequence[str], gazetteer: Gazetteer) -> Place | None:
    """The place meant, given the document's other names; None when it is uncertain."""
    others = {squash(other): other for other in context if squash(other) != squash(name)}
    company = [_candidates(other, gazetteer) for other in others.values()]
    scores = {
        place: prominence(place) * _WEIGHT_OF_A_NEIGHBOUR ** _support(place, company)
        for place in _candidates(name, gazetteer)
    }
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or scores[best] < _LEAST_SCORE:
        return None
    rival = max((score for place, score in scores.items() if _are_rivals(best, place)), default=0)
    return best if scores[best] >= _LEAD_OVER_RIVALS * rival else None


def _candidates(name: str, gazetteer: Gazetteer) -> list[Place]:
    places = next(filter(None, map(gazetteer.lookup, _shortenings(name))), ())
    # "Sin" and "Del" are words; only capitals make them airport codes.
    return [place for place in places if place.kind != "airport" or name.isupper()]


def _shortenings(name: str) -> list[str]:
    """The name less any generic words at its ends ("Isla de ...", "... Island"), longest first."""
    words = words_of(name)
    proper = [at for at, word in enumerate(words) if word not in generic_words()]
    if not proper or len(words) > _MOST_WORDS:
        return [name]
    spans = product(range(proper[0] + 1), range(proper[-1] + 1, len(words) + 1))
    return sorted((" ".join(words[start:end]) for start, end in spans), key=len, reverse=True)


def _support(place: Place, company: Sequence[Sequence[Place]]) -> float:
    """From 0 to 2: how well the two best-fitting other names suit a trip to this place."""
    fits = []
    for meanings in filter(None, company):
        weights = [prominence(meaning) for meaning in meanings]
        fit = sum(w * _closeness(place, m) for w, m in zip(weights, meanings, strict=True))
        # An obscure name vouches for its neighbours only in part.
        fits.append(fit / max(sum(weights), _LEAST_SCORE))
    return sum(sorted(fits)[-2:])


def _closeness(a: Place, b: Place) -> float:
    distance = kilometres(a, b)
    if a.country and a.country == b.country:
        return 1 if distance < _NEIGHBOUR_KM or "country" in (a.kind, b.kind) else 0.5
    if distance < _NEIGHBOUR_KM:
        return 0.5
    return 0.1 if distance < _SAME_TRIP_KM else 0


def _are_rivals(best: Place, other: Place) -> bool:
    """A city and the province or country named after it are one answer, not two."""
    if best.country != other.country:
        return True
    nested = {best.kind, other.kind} & {"country", "region", "area"}
    return not nested and kilometres(best, other) > _SAME_PLACE_KM
