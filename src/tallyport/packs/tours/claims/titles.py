"""A title in doubt: whether it can be the name, and how its display type is spelt."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from tallyport.core.draft import Draft
from tallyport.core.geometry import Box
from tallyport.core.pack import Part
from tallyport.core.text import fold, squash, words_of
from tallyport.documents.second_look import region_around
from tallyport.packs.tours.titles.lexicon import is_a_word
from tallyport.packs.tours.titles.spelling import cased_like, with_a_look_alike
from tallyport.packs.tours.titles.suggested import suggested_headline
from tallyport.packs.tours.tour import Tour

_WORD = re.compile(r"[^\W_]+")
_MUCH_LARGER = 1.4
_SHORTEST = 4
_MOST_SLIPS = 2
_MARGINS = ((1.5, 0.8), (0.3, 0.15))


def is_outshone(tour: Tour) -> bool:
    """Whether other words on its page, which could be a title, are in much larger type."""
    lead = max(tour.title_lines, key=lambda line: line.size, default=None)
    if lead is None:
        return True
    return tour.heading is None and any(
        option.line.page == lead.page and option.line.size > _MUCH_LARGER * lead.size
        for option in tour.wordings
        if option.line not in tour.title_lines
        if len(squash(option.text)) >= _SHORTEST and not option.is_area
    )


def could_be_chosen(tour: Tour, titles: Sequence[str]) -> bool:
    """Whether ours is in doubt, and other lines of its page spell a model's title."""
    ours = squash(tour.draft.values.get("title") or "")
    if not (ours and is_doubted(tour.draft)) or ours in map(squash, titles):
        return False
    page = [one for one in tour.wordings if one.line.page == tour.title_lines[0].page]
    return suggested_headline(titles, page, heading=tour.heading) is not None


def may_replace(chosen: Tour, ours: Tour) -> bool:
    """A garbled line may be a logo or half of the name, so most of each title must be the other."""
    top = ours.heading.box.top if ours.heading else 0
    above = " ".join(line.text for line in ours.title_lines if line.box.centre_y < top)
    old = set(words_of(ours.draft.values["title"])) - set(words_of(above))
    new = set(words_of(chosen.draft.values.get("title", "")))
    is_mostly_ours = 2 * len(old & new) > max(len(old), len(new))
    return is_mostly_ours and not (is_doubted(chosen.draft) or is_outshone(chosen))


def is_doubted(draft: Draft) -> bool:
    return "title" not in draft.values or draft.is_doubted("title")


def respelt(tour: Tour, claimed: str, parts: Sequence[Part]) -> str | None:
    """Our title with one word spelt as the model saw it, if closer readings bear that out."""
    title = tour.draft.values["title"]
    printed, theirs = list(_WORD.finditer(title)), _WORD.findall(claimed)
    if len(printed) != len(theirs) or not all(line.is_ocr for line in tour.title_lines):
        return None
    odd = [pair for pair in zip(printed, theirs, strict=True) if fold(pair[0][0]) != fold(pair[1])]
    if len(odd) != 1:
        return None
    ((ours, word),) = odd
    if not _is_borne_out(fold(word), fold(ours[0]), tour, parts):
        return None
    return f"{title[: ours.start()]}{cased_like(ours[0], word)}{title[ours.end() :]}"


def _is_borne_out(word: str, ours: str, tour: Tour, parts: Sequence[Part]) -> bool:
    """A model also corrects what is really printed, so a word that always reads the same stays."""
    if len(ours) < _SHORTEST or Levenshtein.distance(word, ours) > _MOST_SLIPS:
        return False
    others = (line.text for line in tour.flyer.lines if line not in tour.title_lines)
    if is_a_word(ours) or ours in words_of(" ".join(others)) or not word.isalpha():
        return False
    looks = _closer_looks(tour, parts)
    if all(word in look and ours not in look for look in looks):
        return True
    wavers = any(
        ours not in look and any(Levenshtein.distance(one, ours) <= _MOST_SLIPS for one in look)
        for look in looks
    )
    return wavers and set(filter(is_a_word, with_a_look_alike(ours))) == {word}


def _closer_looks(tour: Tour, parts: Sequence[Part]) -> list[list[str]]:
    page = tour.title_lines[0].page
    lines = [line for line in tour.title_lines if line.page == page]
    boxes = [Box.around(region_around(one, x=x, y=y)[1] for one in lines) for x, y in _MARGINS]
    found = parts[page.part].reread(page.number, [box.rounded() for box in boxes])
    return [words_of(" ".join(line.text for line in look)) for look in found]
