"""Sentences with named holes, matched in one pass from left to right."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tallyport.app.wording.catalogues import SOURCES

ENGLISH = "en"
REWORDINGS = Path(__file__).with_name("rewordings.toml")
HOLE = re.compile(r"\{(\w+)\}")
_OPENING_QUOTE = re.compile(r'(?<![^\s(])"')
_CLOSING_QUOTE = re.compile(r'"(?![^\s.,:;?)])')


@dataclass(frozen=True, slots=True)
class Text:
    """With a copy of the same length in which nothing between quotation marks can match."""

    shown: str
    masked: str

    @classmethod
    def of(cls, shown: str) -> Text:
        parts, done = [], 0
        while (opening := _OPENING_QUOTE.search(shown, done)) and (
            closing := _CLOSING_QUOTE.search(shown, opening.end())
        ):
            parts += [shown[done : opening.end()], "\0" * (closing.start() - opening.end()), '"']
            done = closing.end()
        return cls(shown, "".join(parts) + shown[done:])

    def cut(self, start: int, end: int | None = None) -> Text:
        return Text(self.shown[start:end], self.masked[start:end])

    def spans(self, separator: re.Pattern[str]) -> list[tuple[int, int]]:
        """Where each part between separators starts and ends."""
        edges = [edge for found in separator.finditer(self.masked) for edge in found.span()]
        return list(zip([0, *edges[1::2]], [*edges[::2], len(self.shown)], strict=True))


@dataclass(frozen=True, slots=True)
class Template:
    source: str
    literals: tuple[str, ...]
    """The words around the holes: one more than there are holes."""
    holes: tuple[str, ...]
    longest: str
    wordings: dict[str, str]
    """By language."""

    def match(self, text: Text) -> dict[str, Text] | None:
        """Each hole ends where the next words first occur, so nothing is tried twice."""
        first, last, masked = self.literals[0], self.literals[-1], text.masked
        start = masked[: len(first)]
        if start[:1].lower() != first[:1].lower() or start[1:] != first[1:]:
            return None
        if not self.holes:
            return {} if len(masked) == len(first) else None
        at, end = len(first), len(masked) - len(last)
        if end < at or not masked.endswith(last):
            return None
        found = {}
        for hole, words in zip(self.holes[:-1], self.literals[1:-1], strict=True):
            stop = masked.find(words, at, end)
            if stop < 0:
                return None
            found[hole], at = text.cut(at, stop), stop + len(words)
        return found | {self.holes[-1]: text.cut(at, end)}


def sentence_files() -> dict[str, Path]:
    translated = sorted(SOURCES.glob("*/sentences.toml"))
    return {ENGLISH: REWORDINGS} | {path.parent.name: path for path in translated}


@cache
def templates() -> dict[str, list[Template]]:
    """By section, those with the most words first, as they say the most."""
    sections: dict[str, dict[str, dict[str, str]]] = {}
    for language, path in sentence_files().items():
        for section, entries in tomllib.loads(path.read_text("utf-8")).items():
            for source, wording in entries.items():
                known = sections.setdefault(section, {}).setdefault(source, {ENGLISH: source})
                known[language] = wording
    return {
        section: sorted(
            (_template(source, wordings) for source, wordings in entries.items()),
            key=lambda template: -sum(map(len, template.literals)),
        )
        for section, entries in sections.items()
    }


def _template(source: str, wordings: dict[str, str]) -> Template:
    parts = HOLE.split(source)
    literals = tuple(parts[::2])
    # The first letter may come in either case.
    longest = max((literals[0][1:], *literals[1:]), key=len)
    return Template(source, literals, tuple(parts[1::2]), longest, wordings)
