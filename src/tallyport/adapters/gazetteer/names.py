"""The keys under which a name is filed and looked for."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from tallyport.core.text import fold, words_of

QUIET = "~"
"""Before a name or key that is resolved when asked for, but never spotted in running text."""

_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "ı": "i", "đ": "d", "ð": "d", "ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}
)
_NO_LETTER = re.compile(r"[\W_]+")
_LOOK_ALIKE_PAIRS = (("rn", "m"), ("vv", "w"), ("cl", "d"), ("c1", "d"))
_LOOK_ALIKES = str.maketrans("01l5834627cvq", "oiisbeagzteug")


@dataclass(frozen=True, slots=True)
class Words:
    status: frozenset[str]
    features: dict[str, str]
    """Each word for a kind of feature, with that kind."""
    generic: frozenset[str]
    ordinary: frozenset[str]
    doubtful: frozenset[str]
    abbreviations: dict[str, list[str]]


@cache
def vocabulary() -> Words:
    data = tomllib.loads((files(__package__) / "data" / "words.toml").read_text("utf-8"))
    features = {word: kind for kind, words in data["features"].items() for word in words.split()}
    status, ordinary, doubtful = (
        frozenset(data[name].split()) for name in ("status", "ordinary", "doubtful")
    )
    generic = status.union(features)
    return Words(status, features, generic, ordinary, doubtful, data["abbreviations"])


def key_of(name: str) -> str:
    """Only letters and digits, as an English keyboard would type them."""
    if not name.isascii():
        name = fold(unicodedata.normalize("NFD", name)).translate(_PLAIN_LETTERS)
    return _NO_LETTER.sub("", name.lower())


def words_in(name: str) -> list[str]:
    return [word.translate(_PLAIN_LETTERS) for word in words_of(name)]


def shape_of(key: str) -> str:
    """The same for spellings that OCR confuses."""
    for pair, letter in _LOOK_ALIKE_PAIRS:
        key = key.replace(pair, letter)
    return key.translate(_LOOK_ALIKES)


def shortenings(words: Sequence[str]) -> Iterator[tuple[str, set[str]]]:
    """The key less any generic words at its ends, with the kinds of feature that they named."""
    known = vocabulary()
    proper = [at for at, word in enumerate(words) if word not in known.generic]
    for start in range(proper[0] + 1) if proper else ():
        for end in range(len(words), proper[-1], -1):
            dropped = [*words[:start], *words[end:]]
            kinds = {known.features[word] for word in dropped if word in known.features}
            yield "".join(words[start:end]), kinds


def feature_keys(words: Sequence[str]) -> list[str]:
    """Such as "lake:como", which is the same in every language and word order."""
    core, kinds = [("", set[str]()), *shortenings(words)][-1]
    return [f"{kind}:{core}" for kind in sorted(kinds)]


def bare_key(key: str) -> str:
    """Of a feature whose name is printed without its kind, as "Kinabalu" for the mountain."""
    return f":{key}"
