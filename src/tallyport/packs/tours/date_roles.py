"""What each date on a flyer is for."""

from __future__ import annotations

import re
from itertools import islice

from tallyport.documents.dates import Mention
from tallyport.documents.lines import TextLine, blank
from tallyport.packs.tours.amount_roles import ADULT, DATED, UNPLACED, Placed, dated_line
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.vocabulary import WORDS

DEPARTURE, UNLABELLED, RETURN = "departure", "departure without a label", "return"
PERIOD, ITINERARY_DAY, STRUCK_OUT, UNEXPLAINED = (
    "travel period",
    "itinerary day",
    "struck out",
    "unexplained",
)

_SMALL_PRINT = ("inclusions", "exclusions", "notes", "payment", "options", "hotels")
_SHORTEST_PERIOD = 14


def fits(length: int, *, days: int | None, nights: int | None) -> bool:
    """A range one day off is ordinary, because of night flights."""
    if days:
        return abs(length - days) <= 1
    return nights is None or nights <= length <= nights + 3


def place_dates(
    flyer: Flyer, placed: list[Placed], *, days: int | None, nights: int | None
) -> dict[Mention, str]:
    other_fares = {
        dated_line(flyer, entry.amount.span.line)
        for entry in placed
        if entry.role in ("child", "infant", "single_supplement", "instalment", "deposit")
    } - {
        dated_line(flyer, entry.amount.span.line)
        for entry in placed
        if entry.role in (ADULT, DATED, UNPLACED)
    }
    mentions = [m for found in flyer.calendar.by_line.values() for m in found.mentions]
    exact = any(
        mention.length and (days or nights) and fits(mention.length, days=days, nights=nights)
        for mention in mentions
    )
    roles = {}
    for mention in mentions:
        if mention.span.line in other_fares:
            roles[mention] = "date of another fare"
        elif role := _role(flyer, mention, days=days, nights=nights, among_exact=exact):
            roles[mention] = role
    return roles


def _role(
    flyer: Flyer, mention: Mention, *, days: int | None, nights: int | None, among_exact: bool
) -> str | None:
    line, length = mention.span.line, mention.length
    section = flyer.sections.kind_of(line)
    own = blank(flyer.rest[line], [m.span for m in flyer.calendar.by_line[line].mentions])
    before = own[: mention.span.start]
    alone = len(re.findall(r"[a-z]", WORDS.pattern("sold_out").sub("", own))) <= 16
    heading = _heading_of(flyer, mention) if alone else ""
    labelled = section == "dates" or WORDS.has("departure", f"{before[-30:]} {heading}")
    fitting = bool(length and (days or nights) and fits(length, days=days, nights=nights))

    if mention.numeric and not mention.year and not (labelled or fitting):
        return None  # As in "4/5-star".
    if mention.span.struck:
        return STRUCK_OUT
    if section == DAY and (flyer.sections.is_heading(line) or not (fitting and alone)):
        if flyer.sections.is_heading(line) or alone and not length:
            return ITINERARY_DAY
        return UNEXPLAINED if fitting else "within the itinerary"
    if WORDS.has("other_date", before[-45:]) or (
        not labelled and not fitting and WORDS.has("other_date", f"{own} {heading}")
    ):
        return "deadline or notice"
    if WORDS.has("return", before[-15:]) and not length:
        return RETURN
    if length and not fitting:
        long = length >= max(_SHORTEST_PERIOD, 2 * (days or nights or _SHORTEST_PERIOD))
        if long and (WORDS.has("period", own + heading) or not among_exact):
            return PERIOD
    if not fitting and WORDS.has("period", before):
        return PERIOD
    if section in _SMALL_PRINT or WORDS.has("other_date", heading):
        return UNEXPLAINED if fitting or (alone and section != "payment") else "in the small print"
    if labelled or fitting:
        return DEPARTURE
    with_duration = any(stated.span.line is line for stated in flyer.lengths)
    if alone or with_duration:
        return DEPARTURE if with_duration or (length and flyer.is_prominent(line)) else UNLABELLED
    return UNEXPLAINED


def _heading_of(flyer: Flyer, mention: Mention) -> str:
    """The first words over the column of dates that this one stands in, and those to its left."""

    def is_label(line: TextLine) -> bool:
        dates = flyer.calendar.by_line.get(line)
        return not (dates and dates.mentions) and bool(re.search("[a-z]{3}", flyer.rest[line]))

    line = mention.span.line
    over = filter(is_label, flyer.layout.column_above(line, mention.span.box, reach=2))
    left = flyer.layout.left_of(line, reach=4)
    labels = [*islice(over, 1), *([left] if left and is_label(left) else [])]
    return " ".join(
        label.folded
        for label in labels
        if len(label.text) <= 35 and flyer.sections.kind_of(label) != DAY
    )
