"""What an exported board's lists, titles and members probably stand for."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TypeVar

from babel.dates import get_month_names

from tallyport.app.actions.boards.export import VOCABULARY
from tallyport.core.text import squash, words_of

K = TypeVar("K")


def without_period(title: str) -> str:
    """So that the cards "Acme – March 2026" and "Acme 04/2026" are asked about once."""
    month = rf"(?:{_month_names()})\.?(?:\s+de)?"
    period = rf"\b(?:{month}[\s/-]*)?\d+(?:[/.-]\d+)+\b|\b{month}[\s/-]*\d{{2,4}}\b|\b20\d\d\b"
    bare = re.sub(rf"{period}|[-–—|(]\s*{month}\W*$", " ", title, flags=re.IGNORECASE)
    return " ".join(re.sub(r"[(\[]\s*[)\]]", " ", bare).split()).strip(" -–—|:,/") or title


def named_in(text: str, names: Mapping[K, Iterable[str]]) -> K | None:
    """The one whose name stands in the text as whole words: the longest, if only one is."""
    words = f" {' '.join(words_of(text))} "
    lengths: dict[K, int] = {}
    for key, own in names.items():
        for name in (" ".join(words_of(name)) for name in own):
            if name and (f" {name} " in words or squash(name) == squash(text)):
                lengths[key] = max(lengths.get(key, 0), len(name))
    best = [key for key, length in lengths.items() if length == max(lengths.values())]
    return best[0] if len(best) == 1 else None


def named(text: str, names: Mapping[K, Iterable[str]]) -> K | None:
    """The only one with just this name: "Ana Reis" need not be the user "ana"."""
    found = [key for key, own in names.items() if squash(text) in map(squash, filter(None, own))]
    return found[0] if len(found) == 1 else None


def says(word: str, text: str) -> bool:
    """Whether the text is one of the vocabulary's words for "yes" or "done"."""
    return squash(text) in map(squash, VOCABULARY["words"][word])


@cache
def _month_names() -> str:
    names = {
        name.rstrip(".")
        for language in VOCABULARY["words"]["month_languages"]
        for name in (
            *get_month_names("wide", locale=language).values(),
            *get_month_names("abbreviated", locale=language).values(),
        )
    }
    return "|".join(sorted(names, key=len, reverse=True))
