"""What the price includes and leaves out, and the hotels."""

from __future__ import annotations

import re

from tallyport.core.draft import Draft
from tallyport.core.text import fold
from tallyport.documents.lines import Span, TextLine
from tallyport.documents.lists import Item, list_items
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.roles import ADULT, Placed
from tallyport.packs.tours.vocabulary import CONTACT, WORDS, first_kind

_NAME = r"[A-Z][\w'’&.-]*(?: (?:[A-Z\d*][\w'’&.*-]*|and|by|de|la|of|&)){1,7}"
_HOTEL = re.compile(
    rf"(?i:{WORDS.regex('hotel')})\s?:\s?({_NAME})|({_NAME})\W*(?i:{WORDS.regex('similar')})"
)
_RATING = re.compile(rf"(?:[\s*\d.-]|\bor\b|{WORDS.regex('stars', 'similar')})*$")


def read_lists(flyer: Flyer, placed: list[Placed], draft: Draft) -> None:
    fares = {entry.amount.span.line for entry in placed if entry.role in (ADULT, "deposit")}
    for name in ("inclusions", "exclusions"):
        bodies = (_until_other_matter(part.body, fares) for part in flyer.sections.named(name))
        lists = [items for body in bodies if (items := list_items(body))]
        if name == "inclusions" and not lists:
            lists = [_unheaded_services(flyer)]
        # A cover repeats the list of the details page in short.
        items = max(lists, key=lambda items: sum(len(item.text) for item in items), default=[])
        spans = (span.evidence() for item in items for span in item.spans)
        draft.put(name, [item.text for item in items], spans)


def read_hotels(flyer: Flyer, draft: Draft) -> None:
    hotels: dict[str, Span] = {}
    for line in flyer.lines:
        for match in _HOTEL.finditer(line.text):
            span = line.span(*match.span(1 if match[1] else 2))
            name = _RATING.sub("", fold(span.text))
            if len(WORDS.pattern("lodging", "hotel").sub("", name).strip()) > 3:
                hotels.setdefault(span.text[: len(name)], span)
    draft.put("hotels", list(hotels), map(Span.evidence, hotels.values()))


def _until_other_matter(rows: list[Span], fares: set[TextLine]) -> list[Span]:
    for at, row in enumerate(rows):
        text = row.line.folded
        opens_a_fare = ":" in text and first_kind("roles", text[:12]) in ("child", "infant")
        opens_a_topic = at > 0 and text.rstrip(" •").endswith(":") and text[0].isalpha()
        if row.line in fares or opens_a_fare or opens_a_topic or CONTACT.search(text):
            return rows[:at]
    return rows


def _unheaded_services(flyer: Flyer) -> list[Item]:
    """A paragraph such as "Flight + 7 nights + transfers" needs no heading."""
    for line in flyer.lines:
        rows: list[TextLine] = []
        row = line if " + " in line.text else None
        while row and not flyer.sections.of(row):
            rows.append(row)
            row = flyer.layout.below(row, reach=0.8)
        text = " ".join(row.folded for row in rows)
        if text.count(" + ") >= 2 and len(WORDS.pattern("services").findall(text)) >= 2:
            return list_items([row.span() for row in rows])
    return []
