"""Proof that a headline is the tour's name, and the whole of it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from rapidfuzz import fuzz

from tallyport.core.draft import Draft
from tallyport.core.geometry import Box
from tallyport.core.ports import Gazetteer
from tallyport.core.text import squash, words_of
from tallyport.documents.lists import ends_open
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.titles.headline import (
    SMALL,
    Headline,
    is_a_route,
    is_repeated,
    is_subtitle,
)
from tallyport.packs.tours.titles.lexicon import is_a_word
from tallyport.packs.tours.vocabulary import WORDS
from tallyport.packs.tours.wordings import Wording

_LEGIBLE = 0.7


def weigh_extent(
    flyer: Flyer,
    headline: Headline,
    draft: Draft,
    *,
    inner: Headline | None,
    options: Sequence[Wording],
    gazetteer: Gazetteer,
    may_be_small: bool = False,
) -> None:
    """`inner` is the headline of a page that repeats the cover's price."""
    lead, title = headline.lead, draft.values.get("title", "")
    elsewhere = [option for option in options if option.line.page != lead.line.page]
    is_in_the_name = any(squash(title) in squash(name) for name in flyer.file_names)
    is_echoed = bool(inner and share_a_name(headline, inner))
    reason = _why_a_name(headline, gazetteer)
    if not reason and (is_in_the_name or is_repeated(flyer, lead, elsewhere)):
        reason = "the headline stands again on another page or in the file's name"

    rival = inner.lead if inner and not is_echoed and _why_a_name(inner, gazetteer) else None
    if not (rival or is_echoed or lead.is_labelled):
        rival = _left_out(flyer, headline, options, is_placed=headline.names_a_place(gazetteer))
    is_dwarfed = not may_be_small and _is_dwarfed(flyer, headline)
    is_no_headline = is_dwarfed or _is_a_column(flyer, headline)
    if not reason or ends_open(title) or is_no_headline:
        message = f'"{title}" may not be the name of the tour. Confirm it.'
        draft.doubt("unclear_title", "title", message, lead.line.evidence())
    elif rival:
        message = f'"{rival.text}" may be the name of the tour, or part of it. Check the title.'
        draft.doubt("unclear_title", "title", message, rival.line.evidence())
    else:
        draft.prove("title", reason)


def share_a_name(one: Headline, other: Headline) -> bool:
    return any(
        len(letters := squash(first.lead.text)) > 2
        and fuzz.partial_ratio(letters, second.letters) >= 80
        for first, second in ((one, other), (other, one))
    )


def _why_a_name(headline: Headline, gazetteer: Gazetteer) -> str | None:
    parts = headline.title
    if headline.lead.is_labelled:
        return "it is labelled as the tour's name"
    if headline.lead.is_slogan:
        return None
    if headline.names_a_place(gazetteer):
        return "the headline names a place"
    says_which = len(words_of(" ".join(part.text for part in parts))) > 1
    if says_which and any(WORDS.has("tour", part.line.folded) for part in parts if part.weight):
        return "the headline names a kind of trip"
    return None


def _is_dwarfed(flyer: Flyer, headline: Headline) -> bool:
    """Small print leads only where the display type was taken for something else."""
    lead = headline.lead.line
    larger = (line for line in flyer.layout.pages[lead.page] if line.size > 2.5 * lead.size)
    is_small = lead.is_ocr and not flyer.is_prominent(lead)
    return is_small and any(flyer.letters(line) > 3 for line in larger)


def _is_a_column(flyer: Flyer, headline: Headline) -> bool:
    """Lines with a price each are the names of several tours."""
    priced = {
        line
        for part in headline.title
        for line in (part.line, *flyer.layout.row(part.line))
        if any(amount.mark and not amount.added for amount in flyer.amounts.get(line, []))
        if line.size < 1.3 * part.line.size
    }
    return len(priced) > 1 and len(headline.title) > 1


def _left_out(
    flyer: Flyer, headline: Headline, options: Sequence[Wording], *, is_placed: bool
) -> Wording | None:
    """Other display type on the title's page, which says something that the title does not."""
    lead = headline.lead.line
    said = set(words_of(" ".join(part.text for part in headline.title)))
    is_generic = all(map(is_a_word, said))
    for option in options:
        line = option.line
        if line.page != lead.page or option in (*headline.title, *headline.subtitle):
            continue
        stands_out = flyer.is_prominent(line) or (
            line.is_ocr and option.kind and line.size > 0.9 * lead.size
        )
        if line.is_ocr != lead.is_ocr or not stands_out or option.is_slogan:
            continue
        if len(squash(option.text)) < 4 or said >= set(words_of(option.text)):
            continue
        is_noise = line.span().confidence < _LEGIBLE and line.box.width < 0.2 and not option.places
        if is_placed and (option.is_area or is_a_route(option) or is_noise):
            continue
        captions = (
            one
            for one in options
            if one.kind and one.line.page == lead.page and 0.8 < one.line.size / line.size < 1.25
        )
        if option.kind and line.size < SMALL * lead.size and len(list(islice(captions, 3))) == 3:
            continue  # One of several stops, under their photographs.
        if len(said) < 3 and _may_continue(headline, option):
            return option
        least = 0.9 if is_placed or not option.places else 0.35 if is_generic else 0.5
        if line.size >= (least if line.is_ocr else 1.15) * lead.size:
            return option
    return None


def _may_continue(headline: Headline, option: Wording) -> bool:
    """Too far off to be joined to a short title, but too near to be ignored."""
    lead, line = headline.lead.line, option.line
    around = Box.around(part.line.box for part in headline.title).padded(x=lead.em, y=lead.size)
    is_near = line.is_ocr and line.size > 0.24 * lead.size and line.box.share_inside(around) > 0.5
    reads = option.places or any(
        len(word) > 3 and is_a_word(word) for word in words_of(option.text)
    )
    return is_near and bool(reads) and not is_subtitle(option, headline.lead)
