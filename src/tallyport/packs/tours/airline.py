"""The airline, by its name or by a flight number."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from tallyport.core.draft import Draft
from tallyport.core.text import fold, squash
from tallyport.documents.lines import Span, TextLine
from tallyport.documents.vocabulary import any_of
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.vocabulary import WORDS

_AIRLINES: dict[str, dict[str, Any]] = tomllib.loads(
    (files("tallyport.packs.tours") / "airlines.toml").read_text("utf-8")
)["airlines"]
_BY_CODE = {code: name for name, entry in _AIRLINES.items() for code in entry["codes"]}
_FLIGHT = re.compile(
    r"\b([A-Z][A-Z\d]|\d[A-Z]) ?\d{2,4}\b(?=.*(?:\b[A-Z]{3}\W?[A-Z]{3}\b|\d\d:?\d\d))"
)
_AFTER_CARRIER_WORD = re.compile(rf"{WORDS.regex('carrier')}\W*$|/\s?$")


@cache
def _spellings() -> tuple[re.Pattern[str], dict[str, tuple[str, bool]]]:
    """Each spelling's airline, and whether the spelling can mean nothing else."""
    forms = {
        fold(spelling): (name, certain)
        for name, entry in _AIRLINES.items()
        for spellings, certain in (
            (entry["short"], False),
            ([name], not entry.get("ambiguous")),
            (entry["names"], True),
        )
        for spelling in spellings
    }
    return re.compile(any_of(forms)), {squash(form): found for form, found in forms.items()}


def airlines_in(line: TextLine) -> Iterator[tuple[str, Span]]:
    pattern, meanings = _spellings()
    for match in pattern.finditer(line.folded):
        name, certain = meanings[squash(match[0])]
        is_logo = squash(line.text) == squash(name)
        in_flight_line = re.search(
            r"\b(?:airfare|flights?|vuelos?|voos?|aereo)\b", line.folded
        ) and squash(match[0]) == squash(name)
        introduced = _AFTER_CARRIER_WORD.search(line.folded[: match.start()])
        if certain or is_logo or in_flight_line or (introduced and introduced[0].startswith("via")):
            yield name, line.span(*match.span())


def read_airline(flyer: Flyer, draft: Draft) -> None:
    found = [pair for line in flyer.lines for pair in airlines_in(line)]
    if not found:
        found = [
            (_BY_CODE[match[1]], line.span(*match.span()))
            for line in flyer.lines
            if flyer.sections.kind_of(line) in (DAY, "flights", None)
            for match in _FLIGHT.finditer(line.text)
            if match[1] in _BY_CODE
        ]
    if found:
        names = [name for name, _ in found]
        first = max(names, key=names.count)
        lines = {span.line for name, span in found if name == first}
        alternatives = dict.fromkeys(name for name, span in found if span.line in lines)
        draft.put(
            "airline",
            "/".join(alternatives),
            (span.evidence() for name, span in found if name in alternatives),
        )
