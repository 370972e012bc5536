"""The words of headers, totals and choices, in every language that has a file."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from tallyport.core.text import fold, words_of

_SIGNS = {"#": " number ", "%": " percent ", "º": " ", "°": " ", "ª": " "}
_ABBREVIATED = 0.88
_SCALES = {"cents": -2, "thousands": 3, "millions": 6}


@dataclass(frozen=True, slots=True)
class Token:
    """One word of a header, with what it may mean."""

    text: str
    concepts: frozenset[str]
    """Empty for an unknown word."""
    certainty: float = 1.0


@cache
def load_words(package: str) -> tuple[dict[str, Any], ...]:
    folder = files(package) / "words"
    found = sorted((f for f in folder.iterdir() if f.name.endswith(".toml")), key=lambda f: f.name)
    return tuple(tomllib.loads(file.read_text("utf-8")) for file in found)


class Vocabulary:
    """The general files, and after them a pack's own."""

    def __init__(self, extra: Iterable[Mapping[str, Any]] = ()) -> None:
        self._files = [*load_words("tallyport.tables"), *extra]
        self._concepts: dict[str, frozenset[str]] = {}
        for file in self._files:
            for concept, words in file.get("words", {}).items():
                for word in (concept, *words_of(words)):
                    self._concepts[word] = self._concepts.get(word, frozenset()) | {concept}
        self._fillers = frozenset(self.listed("fillers"))
        self._tokens: dict[str, list[Token]] = {}

    def listed(self, *path: str) -> list[str]:
        """The entries under a key in all the files, folded."""
        return [fold(entry) for found in self._under(path) for entry in found]

    def _under(self, path: tuple[str, ...]) -> list[Any]:
        found: list[Any] = self._files
        for key in path:
            found = [table[key] for table in found if key in table]
        return found

    def learn(self, label: str) -> list[Token]:
        """A label's tokens. A word that no file has becomes a concept of its own."""
        words = [word for word in _split(label) if word not in self._fillers] or _split(label)
        for word in words:
            if word not in self._concepts:
                self._concepts[word] = frozenset({word})
                self._tokens.clear()
        return [Token(word, self._concepts[word]) for word in words]

    def tokens(self, text: str) -> list[Token]:
        if text not in self._tokens:
            words = [word for word in _split(text) if word not in self._fillers] or _split(text)
            self._tokens[text] = [token for word in words for token in self._read(word)]
        return self._tokens[text]

    def knows(self, text: str) -> bool:
        """Whether the text could be a label: nothing but known words."""
        words = _split(text)
        known = [word in self._concepts for word in words if word not in self._fillers]
        return bool(known) and all(known)

    def is_filler(self, word: str) -> bool:
        return fold(word) in self._fillers

    def pattern(self, *path: str) -> str:
        """A regex for any of a list's entries as whole words, in folded text."""
        return self.opening(*path) + r"\b"

    def opening(self, *path: str) -> str:
        """The same, but the last word may run on, as in "Page3"."""
        return _any_of(self.listed(*path))

    def currency_named(self, word: str) -> str | None:
        tables = self._under(("currencies",))
        named = (code for one in tables for code in one if fold(word) in map(fold, one[code]))
        return next(named, None)

    def scale_in(self, text: str) -> int:
        """The power of ten that the text says amounts are written in, or 0."""
        words = " ".join(words_of(text.replace("_", " ")))
        return next((power for pattern, power in self._scales if pattern.search(words)), 0)

    @cached_property
    def _scales(self) -> list[tuple[re.Pattern[str], int]]:
        return [(re.compile(self.pattern("scales", key)), power) for key, power in _SCALES.items()]

    @cached_property
    def totals(self) -> re.Pattern[str]:
        return re.compile(self.pattern("totals"))

    @cached_property
    def totals_as_written(self) -> str:
        """A regex for text that is not folded."""
        written = [entry for found in self._under(("totals",)) for entry in found]
        return rf"(?i){_any_of([*written, *self.listed('totals')])}\b"

    @cached_property
    def not_totalled(self) -> frozenset[str]:
        """Concepts that make "Total ..." a column of its own, not the sum of its row."""
        return frozenset(self.listed("not_totalled"))

    @cached_property
    def _beside_totals(self) -> frozenset[str]:
        return frozenset(self.listed("whole_totals") + self.listed("beside_totals"))

    def is_only_total(self, text: str) -> bool:
        """True for "Grand total", but not for "Total Gas Ltd"."""
        rest, count = self.totals.subn(" ", fold(text))
        return bool(count) and set(words_of(rest)) <= self._beside_totals | self._fillers

    def _read(self, word: str) -> list[Token]:
        if token := self._whole(word):
            return [token]
        if pieces := self._pieces(word):
            return pieces
        return [self._guess(word) or Token(word, frozenset())]

    def _whole(self, word: str) -> Token | None:
        for form in (word, word.removesuffix("s"), word.removesuffix("es")):
            if form in self._concepts and (form == word or len(form) > 2):
                return Token(word, self._concepts[form])
        return None

    def _pieces(self, word: str) -> list[Token] | None:
        """Words run together, as in VLRPAGO."""
        for cut in range(len(word) - 2, 1, -1):
            head, rest = word[:cut], word[cut:]
            if head not in self._concepts and head not in self._fillers:
                continue
            last = self._whole(rest) or (self._guess(rest) if len(rest) > 3 else None)
            tail = [last] if last else self._pieces(rest) if len(rest) < 24 else None
            if tail:
                first = [Token(head, self._concepts[head])] if head in self._concepts else []
                return [Token(t.text, t.concepts, min(t.certainty, 0.97)) for t in first + tail]
        return None

    def _guess(self, word: str) -> Token | None:
        """An abbreviation is the start of a word, or the word with letters left out."""
        if len(word) < 3 or not word.isalpha():
            return None
        longer = [known for known in self._concepts if known[0] == word[0] and known != word]
        found = [known for known in longer if known.startswith(word)]
        if not found and len(re.findall("[aeiou]", word[1:-1])) <= len(word) // 4:
            shrunk = re.compile(".*?".join(word))
            found = [k for k in longer if len(k) <= 3 * len(word) and shrunk.match(k)]
        concepts = frozenset().union(*(self._concepts[known] for known in found))
        return Token(word, concepts, _ABBREVIATED) if 0 < len(concepts) <= 3 else None


def _any_of(entries: Iterable[str]) -> str:
    longest_first = sorted(set(entries), key=len, reverse=True)
    return r"\b(?:" + "|".join(re.sub(r"\W+", r"\\W*", entry) for entry in longest_first) + ")"


def _split(text: str) -> list[str]:
    for sign, word in _SIGNS.items():
        text = text.replace(sign, word)
    text = re.sub(r"\b[A-Z]{0,2}\$|[€£₱]", " money ", text)
    text = re.sub(r"\b([A-Za-z])\.([A-Za-z])\b\.?", r"\1\2", text)
    # As in "s/ juros", "c/ multa" and "w/o fees".
    text = re.sub(r"(?i)(?<=[ (_])(s/|w/o\b)", " without ", text)
    # Database columns often open with their table's code, as in E1_VALOR.
    text = re.sub(r"^[A-Za-z]{1,2}\d{1,2}_", "", text)
    spaced = re.sub(r"(?<=[a-zà-ÿ])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text)
    return re.findall(r"[^\W\d_]+|\d+", fold(spaced))
