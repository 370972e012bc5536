"""Reads the tables in `data/`, which hold what the packaged sources lack."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from tallyport.adapters.gazetteer.entry import Entry
from tallyport.core.ports import Place

_KIND_OF_TABLE: dict[str, Any] = {
    "areas": "area",
    "countries": "country",
    "cities": "city",
    "regions": "region",
    "destinations": "destination",
    "sights": "sight",
}


def own_entries() -> Iterator[Entry]:
    for table, kind in _KIND_OF_TABLE.items():
        for row in _rows(table):
            names = tuple(row["names"].split("|"))
            lat, lon = (float(row[axis]) if row.get(axis) else None for axis in ("lat", "lon"))
            yield Entry(Place(names[0], kind, row.get("country"), lat=lat, lon=lon), names)


def airport_cities() -> dict[str, str]:
    return {row["code"]: row["city"] for row in _rows("airports")}


@cache
def generic_words() -> frozenset[str]:
    return frozenset(word for row in _rows("generic_words") for word in row["words"].split())


def _rows(table: str) -> Iterator[dict[str, str]]:
    lines = (files(__package__) / "data" / f"{table}.tsv").read_text("utf-8").splitlines()
    return csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
