"""`places resolve` and `places import`, which open no SQLite database."""

from __future__ import annotations

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from tallyport.adapters.exports.jsonl import to_json
from tallyport.adapters.folders import home_path
from tallyport.adapters.gazetteer.aliases import Aliases, read_aliases
from tallyport.adapters.gazetteer.dump import DUMP_FILE, import_dump
from tallyport.adapters.gazetteer.index import Atlas, GazetteerError
from tallyport.app.home import create_home
from tallyport.core.errors import UsageError
from tallyport.core.problems import RefusedError

_ANSWER = {"place": "name", **{key: key for key in ("kind", "country", "region", "lat", "lon")}}


def resolve(arguments: Namespace) -> int:
    with _explained():
        atlas = Atlas(aliases=_aliases(), home=home_path())
        for number, line in enumerate(sys.stdin.buffer, 1):
            if not line.strip():
                continue
            name, context = _question(line, number=number)
            found = atlas.resolve(name, context)
            answer = {key: getattr(found.place, part, None) for key, part in _ANSWER.items()}
            text = to_json({"name": name, **answer, "basis": found.basis})
            sys.stdout.buffer.write(f"{text}\n".encode())
            sys.stdout.buffer.flush()
    return 0


def _aliases() -> Aliases:
    """The copy in the data folder lacks what people said on other machines."""
    if not os.environ.get("DATABASE_URL"):
        return read_aliases(home_path())
    from tallyport.app.start import application

    with application():
        from tallyport.app.store.places import aliases_for

        return aliases_for(None)


def import_geonames(arguments: Namespace) -> int:
    create_home()
    with _explained():
        count = import_dump(arguments.paths, home_path(), admin1=arguments.admin1)
    print(f"Indexed {count:,} places in {home_path() / DUMP_FILE}.")
    return 0


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except GazetteerError as error:
        raise RefusedError("no_gazetteer", str(error)) from error


def _question(line: bytes, *, number: int) -> tuple[str, list[str]]:
    try:
        question = json.loads(line)
    except (ValueError, RecursionError):
        question = None
    if isinstance(question, dict):
        name, context = question.get("name"), question.get("context") or []
        if isinstance(context, list) and all(isinstance(text, str) for text in [name, *context]):
            return str(name), context
    raise UsageError(f'Line {number} is not like {{"name": "Nara", "context": ["Osaka"]}}.')
