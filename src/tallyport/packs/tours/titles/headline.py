"""The block of display type that heads a page, parted into a title and a subtitle."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tallyport.core.ports import Gazetteer
from tallyport.core.text import fold, squash
from tallyport.documents.lines import TextLine
from tallyport.documents.lists import ends_open
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.place_names import place_names
from tallyport.packs.tours.titles.lexicon import points_to_a_place
from tallyport.packs.tours.vocabulary import WORDS
from tallyport.packs.tours.wordings import Wording, joining_words

SMALL = 0.7
"""Below this share of the lead's size, a line may be a subtitle."""

_MOST_CANDIDATES = 6
_MOST_LINES = 6
_MOST_WORDS_OF_STOPS = 9
_STOP_SEPARATOR = re.compile(r"[•·|,]|\s[-–]\s|(?<=\w)-(?=[A-Z])")
_A_SELLING_POINT = WORDS.pattern("lodging", "stars", "carrier", "headings.inclusions")


@dataclass(frozen=True, slots=True)
class Headline:
    lead: Wording
    title: list[Wording]
    subtitle: list[Wording]

    def names_a_place(self, gazetteer: Gazetteer) -> bool:
        if any(part.places or points_to_a_place(fold(part.text)) for part in self.title):
            return True
        # "HONG" and "KONG" may stand on two sides of a picture.
        words = [word for part in self.title for word in part.line.line.words]
        return any(one.known for one in place_names(self.lead.line.with_words(words), gazetteer))

    @property
    def letters(self) -> str:
        return "".join(squash(part.text) for part in self.title)


def leads_among(options: Sequence[Wording]) -> list[Wording]:
    return sorted(options, key=lambda option: -option.weight)[:_MOST_CANDIDATES]


def find_headline(flyer: Flyer, page: Sequence[Wording], elsewhere: Sequence[Wording]) -> Headline:
    """Of one page's wordings. Those `elsewhere` count for a line that they repeat."""
    taken = {option.line for option in page}
    joining = [one for one in joining_words(flyer, page[0].line.page) if one.line not in taken]
    blocks = {
        lead: _block(lead, [*page, *(o for o in joining if o.line.size > 0.55 * lead.line.size)])
        for lead in leads_among(page)
    }
    lead = max(blocks, key=lambda option: _score(flyer, option, blocks[option], elsewhere))
    least = SMALL * lead.line.size
    block = [
        one for one in blocks[lead] if one is lead or not one.is_slogan or one.line.size < least
    ]
    beneath = [option for option in block if is_subtitle(option, lead)]
    # A picture often cuts one line in two.
    subtitle = [
        option
        for option in block
        if option.line.size < least
        if any(option is other or _are_level(option.line, other.line) for other in beneath)
    ]
    if lead.kind == "country" and len(block) == len(subtitle) + 1:
        # A partner sells many tours of one country, and the stops beside it tell them apart.
        stops = [one for one in subtitle if one.places and _is_beside(one.line, lead.line)]
        if sum(len(one.text.split()) for one in stops) <= _MOST_WORDS_OF_STOPS:
            subtitle = [option for option in subtitle if option not in stops]
    return Headline(lead, [option for option in block if option not in subtitle], subtitle)


def is_repeated(flyer: Flyer, lead: Wording, elsewhere: Sequence[Wording]) -> bool:
    letters = squash(lead.text)
    return len(letters) > 3 and any(
        flyer.is_prominent(option.line) and letters in squash(option.text) for option in elsewhere
    )


def is_a_route(option: Wording) -> bool:
    return len(_STOP_SEPARATOR.findall(option.text)) >= 2 or option.places >= 3


def in_reading_order(block: Sequence[Wording]) -> list[Wording]:
    def place(option: Wording) -> tuple[float, float]:
        line = next((o.line for o in block if _is_beside(option.line, o.line)), option.line)
        row = [line, *(other.line for other in block if _are_level(line, other.line))]
        return min(other.box.centre_y for other in row), round(option.line.box.left, 1)

    return sorted(block, key=place)


def _block(lead: Wording, options: Sequence[Wording]) -> list[Wording]:
    """The lead and the lines set close around it."""
    size = lead.line.size
    least = 0.24 if lead.line.is_ocr else 0.8

    def joins(option: Wording, member: Wording) -> bool:
        beside = member.line.size if option.places and member.line.size > 0.6 * size else size
        fits = least * (beside if lead.line.is_ocr else size) <= option.line.size <= 1.7 * size
        is_beside = member is lead and lead.line.is_ocr and _is_beside(option.line, lead.line)
        if member is lead and _is_flush(option.line, lead.line):
            return True
        return fits and (is_beside or _touches(option.line, member.line))

    free = [option for option in options if option is not lead and not lead.is_labelled]
    block = [lead]
    while len(block) < _MOST_LINES and (
        joining := [option for option in free if any(joins(option, member) for member in block)]
    ):
        block += joining
        joined = {option.line for option in joining}
        free = [option for option in free if option.line not in joined]
    return in_reading_order(block)


def _are_level(one: TextLine, other: TextLine) -> bool:
    return one.box.shared_height(other.box) > 0.6 * max(one.box.height, other.box.height)


def _is_beside(small: TextLine, large: TextLine) -> bool:
    return (
        small.size < 0.6 * large.size
        and small.box.shared_height(large.box) > 0.7 * small.box.height
        and -1.5 * small.em < small.box.shared_width(large.box) < small.em
    )


def _is_flush(small: TextLine, large: TextLine) -> bool:
    """Set just over a headline and to its very width, however small."""
    slack = 0.05 * large.box.width
    edges = (small.box.left - large.box.left, small.box.right - large.box.right)
    is_over = 0 < large.box.centre_y - small.box.bottom < 0.8 * large.size
    return small.is_ocr and is_over and max(map(abs, edges)) < slack and len(small.line.words) < 6


def _touches(one: TextLine, other: TextLine) -> bool:
    smaller, larger = sorted((one, other), key=lambda line: line.size)
    across, gap = one.box.shared_width(other.box), -one.box.shared_height(other.box)
    if _are_level(one, other):
        return -across < (4 if smaller.size > 0.06 else 2) * smaller.em and smaller.size > 0.03
    are_single = max(len(one.line.words), len(other.line.words)) < 3
    are_alike = one.text.isupper() == other.text.isupper() and smaller.size > 0.6 * larger.size
    if one.is_ocr and are_single and are_alike and smaller.size > 0.04:
        # The words of a headline may be staggered and spaced out around a picture.
        return across > -smaller.em and gap < 1.1 * smaller.size
    if smaller.size > 0.8 * larger.size:
        return across > 0 and gap < 0.8 * smaller.size
    close = gap < max(0.5 * smaller.size, 0.25 * larger.size)
    return close and across > 0.4 * min(one.box.width, other.box.width)


def _score(
    flyer: Flyer, lead: Wording, block: list[Wording], elsewhere: Sequence[Wording]
) -> float:
    near = (lead.line, *flyer.layout.around(lead.line, x=0, y=2))
    by_the_duration = any(length.is_pair and length.span.line in near for length in flyer.lengths)
    words = sum(len(option.text.split()) for option in block)
    is_paragraph = words > 16
    # A continent on its own names a whole range of tours.
    only_an_area = len(block) == 1 and lead.is_area
    return (
        lead.weight
        * (1.2 if is_repeated(flyer, lead, elsewhere) else 1)
        * (1.3 if by_the_duration else 1)
        * (0.45 if only_an_area and not by_the_duration else 1)
        * (0.6 if is_paragraph else 1 + 0.08 * min(words, 5))
    )


def is_subtitle(option: Wording, lead: Wording) -> bool:
    if option.line.size >= SMALL * lead.line.size:
        return False
    words, folded = option.text.split(), fold(option.text)
    is_sentence = len(words) > 3 and words[-1].islower() and not ends_open(option.text)
    return (
        is_a_route(option)
        or (option.places > 0 and _is_beside(option.line, lead.line))
        or is_sentence
        or option.is_slogan
        or (len(words) > 4 and option.line.box.top > lead.line.box.top)
        or WORDS.pattern("origin").match(folded) is not None
        or _A_SELLING_POINT.search(folded) is not None
        or squash(lead.text) in squash(option.text)
    )
