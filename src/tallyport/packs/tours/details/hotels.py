"""The hotels that a flyer names."""

from __future__ import annotations

import re

from tallyport.core.draft import Draft
from tallyport.core.text import fold
from tallyport.documents.lines import Span
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.vocabulary import WORDS

_JOINER = "|".join(WORDS.phrases("in_names"))
_NAME = rf"[A-Z][\w'’&.-]*(?: (?:[A-Z\d*][\w'’&.*-]*|{_JOINER}|&)){{1,7}}"
_HOTEL = re.compile(
    rf"(?i:{WORDS.regex('hotel')})\s?:\s?({_NAME})|({_NAME})\W*(?i:{WORDS.regex('similar')})"
)
_RATING = re.compile(rf"(?:[\s*\d.-]|\bor\b|{WORDS.regex('stars', 'similar')})*$")


def read_hotels(flyer: Flyer, draft: Draft) -> None:
    hotels: dict[str, Span] = {}
    for line in flyer.lines:
        for match in _HOTEL.finditer(line.text):
            span = line.span(*match.span(1 if match[1] else 2))
            name = _RATING.sub("", fold(span.text))
            if len(WORDS.pattern("lodging", "hotel").sub("", name).strip()) > 3:
                hotels.setdefault(span.text[: len(name)], span)
    draft.put("hotels", list(hotels), map(Span.evidence, hotels.values()))
