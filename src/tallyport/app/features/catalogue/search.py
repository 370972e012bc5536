"""Finding tours by name, place or partner, however the accents were typed."""

from __future__ import annotations

import re
from functools import cache

from django.db.models import QuerySet, TextField, Value
from django.db.models.fields.json import KT
from django.db.models.functions import Concat

from tallyport.app.store.models import Version
from tallyport.core.text import fold

_SEARCHED = ("title", "subtitle", "places", "airline")
_MOST_WORDS = 6


def matching(tours: QuerySet[Version], wanted: str) -> QuerySet[Version]:
    words = re.findall(r"\w{1,40}", fold(wanted))[:_MOST_WORDS]
    if not words:
        return tours
    parts = [*(KT(f"data__{name}") for name in _SEARCHED), "record__partner__name"]
    spaced = [piece for part in parts for piece in (part, Value(" "))]
    text = Concat(*spaced, "record__partner__slug", output_field=TextField())
    pattern = "^" + "".join(f"(?=.*{''.join(map(_any_accent, word))})" for word in words)
    return tours.alias(text=text).filter(text__iregex=pattern)


@cache
def _any_accent(letter: str) -> str:
    accented = [chr(code) for code in range(0xC0, 0x250) if fold(chr(code)) == letter]
    if not accented:
        return letter
    # Within a list, SQLite leaves such letters as JSON escapes.
    escapes = "|".join(f"{ord(one):04x}" for one in accented)
    return rf"(?:[{letter}{''.join(accented)}]|\\u(?:{escapes}))"
