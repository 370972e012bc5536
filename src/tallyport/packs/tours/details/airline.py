"""The airline, by its name or by a flight number."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from tallyport.core.draft import Draft
from tallyport.core.text import squash
from tallyport.documents.lines import Span, TextLine
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.vocabulary import WORDS


class _Spelling(NamedTuple):
    airline: str
    certain: bool
    """It can mean nothing else, unlike "Emirates" or "Qatar"."""


_AIRLINES = tomllib.loads((files("tallyport.packs.tours") / "airlines.toml").read_text("utf-8"))
_BY_CODE: dict[str, str] = {}
_SPELLINGS: dict[str, _Spelling] = {}
for _name, _entry in _AIRLINES["airlines"].items():
    _BY_CODE |= dict.fromkeys(_entry["codes"], _name)
    _SPELLINGS |= {squash(short): _Spelling(_name, False) for short in _entry["short"]}
    _SPELLINGS |= {squash(other): _Spelling(_name, True) for other in _entry["names"]}
    _SPELLINGS[squash(_name)] = _Spelling(_name, not _entry.get("ambiguous"))

_LONGEST_NAME = 4
_ROUTE_OR_TIME = r"\b[A-Z]{3}\W?[A-Z]{3}\b|\d\d:?\d\d"
_FLIGHT = re.compile(rf"\b([A-Z][A-Z\d]|\d[A-Z]) ?\d{{2,4}}\b(?=.*(?:{_ROUTE_OR_TIME}))")
_INTRODUCED = re.compile(rf"{WORDS.regex('carrier')}\W*$")


def read_airline(flyer: Flyer, draft: Draft) -> None:
    found = [pair for line in flyer.lines for pair in airlines_in(flyer, line)]
    found = found or list(_by_flight_number(flyer))
    if not found:
        return
    names = [name for name, _ in found]
    most_named = max(names, key=names.count)
    lines = {span.line for name, span in found if name == most_named}
    alternatives = dict.fromkeys(name for name, span in found if span.line in lines)
    evidence = (span.evidence() for name, span in found if name in alternatives)
    draft.put("airline", "/".join(alternatives), evidence)


def airlines_in(flyer: Flyer, line: TextLine) -> Iterator[tuple[str, Span]]:
    words = list(re.finditer(r"[a-z0-9]+", line.folded))
    taken = 0
    for at, first in enumerate(words):
        run = words[at : at + _LONGEST_NAME] if first.start() >= taken else []
        while run and "".join(word[0] for word in run) not in _SPELLINGS:
            run.pop()
        if run:
            spelling = _SPELLINGS["".join(word[0] for word in run)]
            span = line.span(first.start(), taken := run[-1].end())
            if spelling.certain or _is_meant(flyer, spelling, span):
                yield spelling.airline, span


def _is_meant(flyer: Flyer, spelling: _Spelling, span: Span) -> bool:
    line = span.line
    in_full = squash(span.text) == squash(spelling.airline)
    if squash(line.text) != squash(span.text):
        introduced = _INTRODUCED.search(line.folded[: span.start])
        return bool(introduced) or (in_full and WORDS.has("flight", line.folded))
    over = flyer.layout.above(line, reach=2)
    return in_full or bool(over and _INTRODUCED.fullmatch(over.folded))


def _by_flight_number(flyer: Flyer) -> Iterator[tuple[str, Span]]:
    for line in flyer.lines:
        if flyer.sections.kind_of(line) in (DAY, "flights", None):
            for match in _FLIGHT.finditer(line.text):
                if match[1] in _BY_CODE:
                    yield _BY_CODE[match[1]], line.span(*match.span())
