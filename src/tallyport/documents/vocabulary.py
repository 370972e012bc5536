"""Words of several languages, kept as data and matched as OCR leaves them."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from rapidfuzz import fuzz, process

from tallyport.core.text import fold, squash, words_of


class Vocabulary:
    """The `words/<language>.toml` files of a package. A trailing * matches any ending.

    All matching is on folded text, and in every language at once: flyers mix them.
    """

    def __init__(self, package: str) -> None:
        found = (e for e in (files(package) / "words").iterdir() if e.name.endswith(".toml"))
        folder = sorted(found, key=lambda entry: (entry.name != "en.toml", entry.name))
        self.languages: dict[str, dict[str, Any]] = {
            entry.name.removesuffix(".toml"): _flatten(tomllib.loads(entry.read_text("utf-8")))
            for entry in folder
        }
        self._tables: dict[str, list[str]] = {}
        self._patterns: dict[tuple[str, ...], re.Pattern[str]] = {}
        self._squashed: dict[str, dict[str, str]] = {}

    def phrases(self, *keys: str) -> list[str]:
        found = [
            fold(phrase)
            for language in self.languages.values()
            for key in keys
            for phrase in language.get(key, [])
        ]
        if not found:
            raise KeyError(keys)
        return found

    def numbered(self, *keys: str) -> dict[str, int]:
        """Each word with its position in its list, from 1."""
        return {
            fold(word): number
            for language in self.languages.values()
            for key in keys
            for number, word in enumerate(language.get(key, []), start=1)
        }

    def keys(self, table: str) -> list[str]:
        """The entries of a table, in the order of the English file, which sets their priority."""
        if table not in self._tables:
            names = (key.partition(".") for words in self.languages.values() for key in words)
            self._tables[table] = list(dict.fromkeys(key for of, _, key in names if of == table))
        return self._tables[table]

    def regex(self, *keys: str) -> str:
        return any_of(self.phrases(*keys))

    def pattern(self, *keys: str) -> re.Pattern[str]:
        if keys not in self._patterns:
            self._patterns[keys] = re.compile(self.regex(*keys))
        return self._patterns[keys]

    def has(self, key: str, folded: str) -> bool:
        return self.pattern(key).search(folded) is not None

    def table(self, table: str) -> list[str]:
        return [f"{table}.{key}" for key in self.keys(table)]

    def closest(self, table: str, text: str) -> str | None:
        """The entry with a phrase that is the whole text, give or take a slip in a long one."""
        if table not in self._squashed:
            self._squashed[table] = {
                squash(phrase): key
                for key in self.keys(table)
                for phrase in self.phrases(f"{table}.{key}")
            }
        options, letters = self._squashed[table], squash(text)
        cutoff = 100 if len(letters) < 8 else 88
        found = process.extractOne(letters, list(options), scorer=fuzz.ratio, score_cutoff=cutoff)
        return options[found[0]] if found else None

    def spoken_in(self, text: str) -> set[str]:
        """The languages of which the text has several everyday words."""
        words = set(words_of(text))
        return {
            name
            for name, language in self.languages.items()
            if len(words.intersection(map(fold, language["everyday"]))) >= 2
        }


def any_of(phrases: Iterable[str]) -> str:
    """A regex for whole folded phrases, longest first, whose spaces may be missing."""
    options = [
        r"[\s-]*".join(map(re.escape, re.split(r"[ -]", phrase.removesuffix("*"))))
        + ("[a-z]*" if phrase.endswith("*") else "")
        for phrase in sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase))
    ]
    return f"(?<![a-z])(?:{'|'.join(options)})(?![a-z])"


def _flatten(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in table.items():
        nested = isinstance(value, dict)
        flat |= _flatten(value, f"{prefix}{key}.") if nested else {prefix + key: value}
    return flat


LANGUAGE = Vocabulary("tallyport.documents")
