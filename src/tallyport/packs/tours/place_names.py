"""Runs of words in a line that the gazetteer knows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tallyport.core.ports import Gazetteer, Place
from tallyport.documents.lines import Span, TextLine

STOP_KINDS = ("city", "destination", "region")
"""The kinds of place that a tour can stop at."""

_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_NAME = 4
_WELL_KNOWN = 300_000


@dataclass(frozen=True, slots=True)
class Named:
    span: Span
    meanings: tuple[Place, ...]
    whole: bool
    """It fills the space between two separators, as a stop does in "Milan • Como"."""

    @property
    def known(self) -> list[Place]:
        """The meanings that need no context to be believed."""
        return [
            place
            for place in self.meanings
            if place.kind in ("country", "region", "destination", "area")
            or (place.kind == "city" and place.population >= _WELL_KNOWN and not place.alias)
        ]


def place_names(line: TextLine, gazetteer: Gazetteer) -> Iterator[Named]:
    text = line.text
    words = list(_WORD.finditer(text))
    at = 0
    while at < len(words):
        step = 1
        start = words[at].start()
        for last in reversed(words[at : at + _LONGEST_NAME] if text[start].isupper() else []):
            name = text[start : last.end()]
            if len(name) < 3 or re.search(r"[^\w .'’-]| - |\d", name):
                continue
            if meanings := tuple(p for p in gazetteer.lookup(name) if p.kind != "airport"):
                whole = not re.search(r"[^\W\d] ?$", text[:start]) and not re.match(
                    r" ?[^\W\d]", text[last.end() :]
                )
                yield Named(line.span(start, last.end()), meanings, whole)
                step = words.index(last) - at + 1
                break
        at += step
