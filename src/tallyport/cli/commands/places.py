"""`places resolve`: one answer for each JSON line on standard input."""

from __future__ import annotations

import json
import sys
from argparse import Namespace

from tallyport.adapters.exports.jsonl import to_json
from tallyport.adapters.gazetteer.index import GazetteerError, open_gazetteer
from tallyport.adapters.gazetteer.resolve import resolve as resolve_name
from tallyport.core.errors import UsageError
from tallyport.core.problems import RefusedError

_ANSWER = ("country", "region", "lat", "lon")


def resolve(arguments: Namespace) -> int:
    for number, line in enumerate(sys.stdin.buffer, 1):
        if not line.strip():
            continue
        name, context = _question(line, number=number)
        try:
            place = resolve_name(name, context, open_gazetteer())
        except GazetteerError as error:
            raise RefusedError("no_gazetteer", str(error)) from error
        answer = {key: getattr(place, key) if place else None for key in _ANSWER}
        sys.stdout.buffer.write(f"{to_json({'name': name, **answer})}\n".encode())
        sys.stdout.buffer.flush()
    return 0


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
