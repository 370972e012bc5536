"""Text as it is compared."""

from __future__ import annotations

import re
import unicodedata
from functools import cache, lru_cache


@cache
def _fold_character(character: str) -> str:
    if character in "–—−‐‑‒":
        return "-"
    if character in "‘’`´":
        return "'"
    return unicodedata.normalize("NFKD", character)[0].lower()[0]


def fold(text: str) -> str:
    """Lower case without accents, one character for each, so that positions carry over."""
    return text.lower() if text.isascii() else "".join(map(_fold_character, text))


def composed(text: str) -> str:
    """With each accent joined to its letter: macOS may store them apart."""
    return unicodedata.normalize("NFC", text)


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(composed(text)))


@lru_cache(maxsize=20_000)
def squash(text: str) -> str:
    """Only the letters and digits: OCR drops and invents spaces."""
    return "".join(words_of(text))


def are_same(one: object, other: object) -> bool:
    """Equal values, or texts with the same letters and digits."""
    if isinstance(one, str) and isinstance(other, str):
        return squash(one) == squash(other)
    return one == other
