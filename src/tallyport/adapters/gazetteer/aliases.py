"""People's answers about names, as the file that `places resolve` reads without a database."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from tallyport.adapters.gazetteer.cache import GazetteerError
from tallyport.core.ports import Place

Aliases = Mapping[str, Place | None]
"""By the key of a name; None for "no place"."""

_FILE = "place-aliases.json"


def read_aliases(home: Path) -> Aliases:
    try:
        stored = json.loads((home / _FILE).read_bytes())
        return {key: Place(**place) if place else None for key, place in stored.items()}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (ValueError, TypeError, AttributeError) as error:
        raise GazetteerError(
            f"{home / _FILE} is damaged. Run `tallyport places aliases` to write it again."
        ) from error


def write_aliases(aliases: Aliases, home: Path) -> None:
    stored = {key: asdict(place) if place else None for key, place in aliases.items()}
    with TemporaryDirectory(dir=home) as scratch:
        draft = Path(scratch) / _FILE
        draft.write_text(json.dumps(stored), "ascii")
        draft.replace(home / _FILE)
