"""Place names on a flyer, and how surely the position of each makes it a stop."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from tallyport.core.ports import Gazetteer
from tallyport.documents.lines import Span, TextLine
from tallyport.packs.tours.details.airline import airlines_in
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.letterhead import Letterhead
from tallyport.packs.tours.place_names import Named, place_names
from tallyport.packs.tours.vocabulary import WORDS

_AFTER_ORIGIN = re.compile(rf"{WORDS.regex('origin')}\W*$")
_ORIGINS_LINE = re.compile(rf"\W*{WORDS.regex('origin')}\s?:")
_AFTER_TOWARDS = re.compile(rf"{WORDS.regex('towards')} $")
_NAMES_STOPS = (None, DAY, "itinerary", "highlights", "dates", "hotels")


class Standing(IntEnum):
    ORIGIN = 0
    IN_PASSING = 1
    LISTED = 3
    IN_THE_TITLE = 6


@dataclass(frozen=True, slots=True)
class Sighting:
    named: Named
    standing: Standing

    @property
    def span(self) -> Span:
        return self.named.span


def sightings(
    flyer: Flyer, title_lines: list[TextLine], gazetteer: Gazetteer
) -> Iterator[Sighting]:
    letterhead = Letterhead(flyer)
    for line in flyer.lines:
        in_title = line in title_lines
        if not in_title and (
            flyer.sections.kind_of(line) not in _NAMES_STOPS or letterhead.has(line)
        ):
            continue
        airlines = [span for _, span in airlines_in(flyer, line)]
        for named in place_names(line, gazetteer):
            standing = _standing(flyer, named, in_title=in_title)
            is_airline = any(span.start <= named.span.start < span.end for span in airlines)
            if standing is not None and not is_airline:
                yield Sighting(named, standing)


def _standing(flyer: Flyer, named: Named, *, in_title: bool) -> Standing | None:
    line = named.span.line
    section = flyer.sections.kind_of(line)
    before = line.folded[: named.span.start][-20:]
    if _AFTER_ORIGIN.search(before) or _ORIGINS_LINE.match(line.folded):
        return Standing.ORIGIN
    if in_title:
        return Standing.IN_THE_TITLE
    if section == DAY and flyer.sections.is_heading(line):
        return Standing.LISTED
    is_prose = sum(word.text[0].islower() for word in line.line.words) > 3
    if named.whole and not is_prose and (section != DAY or line.text.isupper()):
        return Standing.LISTED
    if _AFTER_TOWARDS.search(before) or (section in (None, "hotels") and len(line.text) < 30):
        return Standing.IN_PASSING
    return None
