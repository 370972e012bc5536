"""Writes the index. Run as a module, with the path to write."""

from __future__ import annotations

import sqlite3
import sys
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tallyport.adapters.gazetteer.entry import Entry
from tallyport.adapters.gazetteer.measures import prominence
from tallyport.adapters.gazetteer.merge import all_entries
from tallyport.core.text import squash

_SCHEMA = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE places (id INTEGER PRIMARY KEY, name, kind, country, region, lat, lon, population);
    CREATE TABLE names (key, place, alias, prominence, PRIMARY KEY (key, place)) WITHOUT ROWID;
"""


def write_index(entries: Iterable[Entry], path: Path) -> None:
    """The file appears whole or not at all."""
    with TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch) / path.name
        with closing(sqlite3.connect(draft)) as database, database:
            database.executescript(_SCHEMA)
            for number, entry in enumerate(entries):
                _insert(database, number, entry)
        draft.replace(path)


def _insert(database: sqlite3.Connection, number: int, entry: Entry) -> None:
    place = entry.place
    position = (place.country, place.region, place.lat, place.lon)
    database.execute(
        "INSERT INTO places VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (number, place.name, place.kind, *position, place.population),
    )
    # Usual names go first, so that a spelling which is in both lists stays a usual one.
    for names, alias in ((entry.names, False), (entry.aliases, True)):
        rank = prominence(replace(place, alias=alias))
        database.executemany(
            "INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?)",
            [(key, number, alias, rank) for key in map(squash, names) if key],
        )


if __name__ == "__main__":
    write_index(all_entries(), Path(sys.argv[1]))
