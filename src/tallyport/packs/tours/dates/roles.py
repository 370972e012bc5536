"""What each date on a flyer is for."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from tallyport.documents.dates import Mention
from tallyport.documents.lines import TextLine, blank
from tallyport.packs.tours.duration import Duration
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.prices.labels import dated_line
from tallyport.packs.tours.prices.roles import OTHER_FARES, UNPLACED, Placed
from tallyport.packs.tours.vocabulary import WORDS


class Role(StrEnum):
    DEPARTURE = "departure"
    UNLABELLED = "departure without a label"
    RETURN = "return"
    STRUCK_OUT = "struck out"
    PERIOD = "travel period"
    ITINERARY_DAY = "itinerary day"
    OTHER_FARE = "date of another fare"
    NOTICE = "deadline or notice"
    IN_PASSING = "mentioned in passing"
    UNEXPLAINED = "unexplained"


_SMALL_PRINT = ("inclusions", "exclusions", "notes", "options", "hotels")
_SHORTEST_PERIOD = 14


@dataclass(frozen=True, slots=True)
class _Setting:
    """The folded words around a date."""

    before: str
    own: str
    heading: str
    alone: bool
    """Its line holds little but dates and prices."""


def place_dates(flyer: Flyer, placed: list[Placed], duration: Duration) -> dict[Mention, Role]:
    def lines_of(entries: list[Placed]) -> set[TextLine | None]:
        return {dated_line(flyer, entry.amount.span.line) for entry in entries}

    other_fares = lines_of([entry for entry in placed if entry.role in OTHER_FARES])
    other_fares -= lines_of([entry for entry in placed if entry.is_fare or entry.role == UNPLACED])
    mentions = [mention for line in flyer.lines for mention in flyer.calendar.mentions(line)]
    among_exact = any(duration.matches(mention.length) for mention in mentions)
    roles = {}
    for mention in mentions:
        if mention.span.line in other_fares:
            roles[mention] = Role.OTHER_FARE
        elif role := _role(flyer, mention, duration, among_exact=among_exact):
            roles[mention] = role
    return roles


def _role(flyer: Flyer, mention: Mention, duration: Duration, *, among_exact: bool) -> Role | None:
    line, length = mention.span.line, mention.length
    section, words = flyer.sections.kind_of(line), _setting(flyer, mention)
    fitting = duration.matches(length)
    labelled = _in_the_dates_section(flyer, line) or WORDS.has(
        "departure", f"{words.before[-30:]} {words.heading}"
    )

    is_fraction = mention.numeric and not mention.year and not (labelled or fitting)
    if is_fraction and not (words.alone and re.match(r"\d\d/\d\d", mention.span.text)):
        return None  # As in "4/5-star".
    if mention.span.struck:
        return Role.STRUCK_OUT
    if section == DAY and (flyer.sections.is_heading(line) or (words.alone and not length)):
        return Role.ITINERARY_DAY
    if section == DAY and not (fitting and words.alone):
        return Role.UNEXPLAINED if fitting or labelled else Role.IN_PASSING
    if section == "payment" or WORDS.has("other_date", words.before[-45:]):
        return Role.UNEXPLAINED if fitting else Role.NOTICE
    if WORDS.has("other_date", words.heading if labelled else f"{words.own} {words.heading}"):
        return Role.UNEXPLAINED if fitting or labelled else Role.NOTICE
    if not length and WORDS.has("return", words.before[-15:].strip("# ") or words.heading):
        return Role.RETURN
    if not fitting and _is_period(length, words, duration, among_exact=among_exact):
        return Role.PERIOD
    if section in _SMALL_PRINT:
        stands_out = fitting or labelled or words.alone
        return Role.UNEXPLAINED if stands_out else Role.IN_PASSING
    if labelled or fitting or any(stated.span.line is line for stated in flyer.lengths):
        return Role.DEPARTURE
    if words.alone:
        return Role.DEPARTURE if length and flyer.is_prominent(line) else Role.UNLABELLED
    return Role.UNEXPLAINED


def _in_the_dates_section(flyer: Flyer, line: TextLine) -> bool:
    """A heading stands over the first column of a grid only."""
    row = [other for other in flyer.layout.row(line) if flyer.calendar.mentions(other)]
    beside = [] if flyer.sections.of(line) else row
    return any(flyer.sections.kind_of(other) == "dates" for other in (line, *beside))


def _is_period(
    length: int | None, words: _Setting, duration: Duration, *, among_exact: bool
) -> bool:
    """Among ranges as long as the tour, a much longer one is more likely a misreading."""
    if length is None:
        return WORDS.has("period", words.before) and not WORDS.has("departure", words.before)
    trip = duration.days or duration.nights or _SHORTEST_PERIOD
    called_so = WORDS.has("period", f"{words.own} {words.heading}")
    return length >= max(_SHORTEST_PERIOD, 2 * trip) and (called_so or not among_exact)


def _setting(flyer: Flyer, mention: Mention) -> _Setting:
    line = mention.span.line
    own = blank(flyer.rest[line], [other.span for other in flyer.calendar.mentions(line)])
    alone = sum(map(str.isalpha, WORDS.pattern("sold_out").sub("", own))) <= 16
    heading = _heading_of(flyer, mention) if alone else ""
    return _Setting(own[: mention.span.start], own, heading, alone)


def _heading_of(flyer: Flyer, mention: Mention) -> str:
    """The first words over the column of dates that this one stands in, and those to its left."""

    def is_label(line: TextLine) -> bool:
        return not flyer.calendar.mentions(line) and flyer.letters(line) > 2

    line = mention.span.line
    over = filter(is_label, flyer.layout.column_above(line, mention.span.box, reach=2))
    left = flyer.layout.left_of(line, reach=4)
    labels = [*islice(over, 1), *([left] if left and is_label(left) else [])]
    return " ".join(
        label.folded
        for label in labels
        if len(label.text) <= 35 and flyer.sections.kind_of(label) != DAY
    )
