"""The name of the tour."""

from __future__ import annotations

import re

from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate
from tallyport.core.text import fold, squash, words_of
from tallyport.documents.lines import TextLine
from tallyport.documents.lists import ends_open
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.vocabulary import WORDS
from tallyport.packs.tours.wordings import Wording

_MOST_CANDIDATES = 6
_MOST_LINES = 6
_STOP_SEPARATOR = re.compile(r"[•·|,]|\s[-–]\s|(?<=\w)-(?=[A-Z])")


def read_title(flyer: Flyer, options: list[Wording], draft: Draft) -> list[TextLine]:
    """Returns the lines of the title and its subtitle."""
    first_page = [option for option in options if option.line.page == options[0].line.page]
    if not first_page:
        return []
    leads = sorted(first_page, key=lambda option: -option.weight)[:_MOST_CANDIDATES]
    blocks = {lead: _block(lead, first_page) for lead in leads}
    lead = max(leads, key=lambda option: _score(flyer, option, blocks[option], options))
    title = [option for option in blocks[lead] if not _is_subtitle(option, lead)]
    subtitle = [option for option in blocks[lead] if option not in title]
    draft.candidates += [
        Candidate("title", option.text, "headline", option in title, option.line.evidence())
        for option in leads
    ]
    for name, parts in (("title", title), ("subtitle", subtitle)):
        text = " ".join(_best_spelling(part, options) for part in parts).strip(" +&-–|•")
        draft.put(name, text, (part.line.evidence() for part in parts))
    _weigh(flyer, lead, title, options, draft)
    return [option.line for option in blocks[lead]]


def _weigh(
    flyer: Flyer, lead: Wording, title: list[Wording], options: list[Wording], draft: Draft
) -> None:
    name_words = {word for name in flyer.file_names for word in words_of(name)}
    if any(part.places for part in title):
        draft.prove("title", "the headline names a place")
    elif any(WORDS.has("tour", part.line.folded) for part in title):
        draft.prove("title", "the headline names a kind of trip")
    elif _is_repeated(flyer, lead, options) or name_words >= set(words_of(lead.text)):
        draft.prove("title", "the headline stands again on another page or in the file's name")
    else:
        message = f'"{draft.values.get("title")}" may not be the name of the tour. Confirm it.'
        draft.doubt("unclear_title", "title", message, lead.line.evidence())


def _block(lead: Wording, options: list[Wording]) -> list[Wording]:
    """The lead and the lines set close around it, in reading order."""
    size = lead.line.size
    least = size * (0.24 if lead.line.is_ocr else 0.8)
    free = [o for o in options if o is not lead and least <= o.line.size <= 1.7 * size]
    block = [lead]
    while len(block) < _MOST_LINES and (
        joining := [o for o in free if any(_touches(o.line, member.line) for member in block)]
    ):
        block += joining
        free = [option for option in free if option not in joining]

    def place(option: Wording) -> tuple[float, float]:
        row = [other.line for other in block if _are_level(option.line, other.line)]
        return min(line.box.centre_y for line in row), option.line.box.left

    return sorted(block, key=place)


def _are_level(one: TextLine, other: TextLine) -> bool:
    return one.box.shared_height(other.box) > 0.6 * max(one.box.height, other.box.height)


def _touches(one: TextLine, other: TextLine) -> bool:
    smaller, larger = sorted((one, other), key=lambda line: line.size)
    across, gap = one.box.shared_width(other.box), -one.box.shared_height(other.box)
    if _are_level(one, other):
        return -across < 2 * smaller.em and smaller.size > 0.03
    if smaller.size > 0.8 * larger.size:
        return across > 0 and gap < 0.8 * smaller.size
    close = gap < max(0.5 * smaller.size, 0.25 * larger.size)
    return close and across > 0.4 * min(one.box.width, other.box.width)


def _score(flyer: Flyer, lead: Wording, block: list[Wording], options: list[Wording]) -> float:
    near = (lead.line, *flyer.layout.around(lead.line, x=0, y=2))
    by_the_duration = any(length.is_pair and length.span.line in near for length in flyer.lengths)
    words = sum(len(option.text.split()) for option in block)
    is_paragraph = words > 16
    # A continent on its own names a whole range of tours.
    only_an_area = len(block) == 1 and lead.is_area
    return (
        lead.weight
        * (1.2 if _is_repeated(flyer, lead, options) else 1)
        * (1.3 if by_the_duration else 1)
        * (0.45 if only_an_area and not by_the_duration else 1)
        * (0.6 if is_paragraph else 1 + 0.08 * min(words, 5))
    )


def _is_repeated(flyer: Flyer, lead: Wording, options: list[Wording]) -> bool:
    letters = squash(lead.text)
    return len(letters) > 3 and any(
        option.line.page != lead.line.page
        and flyer.is_prominent(option.line)
        and letters in squash(option.text)
        for option in options
    )


def _is_subtitle(option: Wording, lead: Wording) -> bool:
    if option.line.size >= 0.7 * lead.line.size:
        return False
    is_route = len(_STOP_SEPARATOR.findall(option.text)) >= 2 or option.places >= 3
    words = option.text.split()
    is_sentence = len(words) > 3 and words[-1].islower() and not ends_open(option.text)
    is_tagline = is_sentence or (len(words) > 4 and option.line.box.top > lead.line.box.top)
    is_origin = WORDS.pattern("origin").match(fold(option.text)) is not None
    return is_route or is_tagline or is_origin or squash(lead.text) in squash(option.text)


def _best_spelling(part: Wording, options: list[Wording]) -> str:
    """OCR drops the spaces of tightly set type; another page may have them."""
    same = [option.text for option in options if squash(option.text) == squash(part.text)]
    return max([part.text, *same], key=lambda text: text.count(" "))
