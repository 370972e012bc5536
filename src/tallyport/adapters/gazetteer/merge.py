"""Lays our own tables over the packaged sources, so that each place is listed once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from tallyport.adapters.gazetteer import geonames
from tallyport.adapters.gazetteer.airports import main_airports
from tallyport.adapters.gazetteer.entry import Entry
from tallyport.adapters.gazetteer.measures import kilometres, prominence
from tallyport.adapters.gazetteer.own_tables import own_entries
from tallyport.core.text import squash

_SAME_TOWN_KM = 30
_WELL_KNOWN = 100_000


def all_entries() -> list[Entry]:
    entries = overlay([*geonames.countries(), *geonames.cities()], list(own_entries()))
    well_known = {
        (entry.place.country, squash(name))
        for entry in entries
        if prominence(entry.place) >= _WELL_KNOWN
        for name in entry.names
    }
    return [*entries, *main_airports(well_known=well_known)]


def overlay(packaged: list[Entry], own: list[Entry]) -> list[Entry]:
    """Each own entry absorbs the first packaged one that is the same place."""
    wanted = {_key(entry, name) for entry in own for name in entry.names}
    namesakes: dict[tuple[str | None, str], list[Entry]] = defaultdict(list)
    for entry, name in _names_before_aliases(packaged):
        if (key := _key(entry, name)) in wanted:
            namesakes[key].append(entry)

    merged, absorbed = [], set()
    for entry in own:
        candidates = (other for name in entry.names for other in namesakes[_key(entry, name)])
        twin = next((other for other in candidates if _is_same_place(entry, other)), None)
        merged.append(_absorb(entry, twin) if twin else entry)
        absorbed.add(id(twin))
    return merged + [entry for entry in packaged if id(entry) not in absorbed]


def _names_before_aliases(entries: list[Entry]) -> Iterator[tuple[Entry, str]]:
    yield from ((entry, name) for entry in entries for name in entry.names)
    yield from ((entry, name) for entry in entries for name in entry.aliases)


def _key(entry: Entry, name: str) -> tuple[str | None, str]:
    """A country is told by its code alone, whatever either source calls it."""
    return entry.place.country, "" if entry.place.kind == "country" else squash(name)


def _is_same_place(own: Entry, packaged: Entry) -> bool:
    if own.place.kind not in ("country", "city", "destination"):
        return False
    return own.place.lat is None or kilometres(own.place, packaged.place) < _SAME_TOWN_KM


def _absorb(own: Entry, packaged: Entry) -> Entry:
    place = replace(packaged.place, name=own.place.name, kind=own.place.kind)
    return Entry(place, own.names + packaged.names, packaged.aliases)
