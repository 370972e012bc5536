"""How well known a place is, and how far it lies from another."""

from __future__ import annotations

from math import asin, cos, inf, radians, sin, sqrt

from tallyport.core.ports import Place

# Travellers know these kinds far better than their head count suggests.
_LEAST_PROMINENCE = {
    "area": 20_000_000,
    "country": 1_000_000,
    "region": 1_000_000,
    "destination": 1_000_000,
    "sight": 300_000,
    "airport": 100_000,
}
_COUNTRY_WEIGHT = 5
_ALIAS_WEIGHT = 0.05
_EARTH_DIAMETER_KM = 12_742


def prominence(place: Place) -> float:
    """The population of an ordinary city that is about as well known under this name."""
    people = place.population * (_COUNTRY_WEIGHT if place.kind == "country" else 1)
    known_as = max(people, _LEAST_PROMINENCE.get(place.kind, 1_000))
    return known_as * (_ALIAS_WEIGHT if place.alias else 1)


def kilometres(a: Place, b: Place) -> float:
    """Great-circle distance; infinite when either has no position."""
    if a.lat is None or a.lon is None or b.lat is None or b.lon is None:
        return inf
    north, east = radians(b.lat - a.lat), radians(b.lon - a.lon)
    arc = sin(north / 2) ** 2 + cos(radians(a.lat)) * cos(radians(b.lat)) * sin(east / 2) ** 2
    return _EARTH_DIAMETER_KM * asin(sqrt(min(arc, 1)))
