"""The IATA codes of main airports, each standing for the city that it serves."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator

import airportsdata

from tallyport.adapters.gazetteer.entry import Entry
from tallyport.adapters.gazetteer.own_tables import airport_cities
from tallyport.core.ports import Place
from tallyport.core.text import squash


def main_airports(*, well_known: Container[tuple[str | None, str]]) -> Iterator[Entry]:
    """International airports, and those of `well_known` places, given as (country, key)."""
    metropolitan = airportsdata.load_iata_macs()
    served = {code: area["name"] for area in metropolitan.values() for code in area["airports"]}
    served |= airport_cities()
    for code, airport in airportsdata.load("IATA").items():
        city = served.get(code) or re.split(r"[,/(]", airport["city"])[0].strip()
        country = airport["country"]
        is_main = "International" in airport["name"] or (country, squash(city)) in well_known
        if city and (is_main or code in served):
            region = airport["subd"] or None
            place = Place(city, "airport", country, region, airport["lat"], airport["lon"])
            yield Entry(place, (code,))
