"""The name of the tour."""

from __future__ import annotations

from collections.abc import Sequence

from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate
from tallyport.core.ports import Gazetteer
from tallyport.core.text import squash, words_of
from tallyport.documents.lines import PageRef, TextLine
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.titles.extent import share_a_name, weigh_extent
from tallyport.packs.tours.titles.headline import (
    SMALL,
    Headline,
    find_headline,
    in_reading_order,
    leads_among,
)
from tallyport.packs.tours.titles.lexicon import is_a_word
from tallyport.packs.tours.titles.suggested import suggested_headline
from tallyport.packs.tours.wordings import Wording

_HEAD_OF_THE_PAGE = 0.3


def read_title(
    flyer: Flyer,
    options: list[Wording],
    gazetteer: Gazetteer,
    draft: Draft,
    suggested: Sequence[str] = (),
    heading: TextLine | None = None,
) -> list[TextLine]:
    """Returns the lines of the title and its subtitle."""
    if not options:
        return []
    first_page = [option for option in options if option.line.page == options[0].line.page]
    later = options[len(first_page) :]
    headline = find_headline(flyer, first_page, later)
    if inner := _inner_headline(flyer, first_page, later):
        headline = _with_the_inner_page(flyer, headline, inner, first_page)
    if other := suggested_headline(suggested, first_page, heading=heading):
        kept = headline.subtitle if other.lead is headline.lead else []
        headline = Headline(other.lead, other.title, [o for o in kept if o not in other.title])
        if heading:
            # What stands over the heading stands over the other tours too.
            options = [one for one in options if one.line.box.centre_y > heading.box.top]
    draft.candidates += [
        Candidate(
            "title", option.text, "headline", option in headline.title, option.line.evidence()
        )
        for option in leads_among(first_page)
    ]
    for name, parts in (("title", headline.title), ("subtitle", headline.subtitle)):
        text = " ".join(_best_spacing(part, options) for part in parts).strip(" +&-–|•")
        draft.put(name, text, (part.line.evidence() for part in parts))
    weigh_extent(
        flyer,
        headline,
        draft,
        inner=inner,
        options=options,
        gazetteer=gazetteer,
        may_be_small=bool(other and heading),
    )
    return [option.line for option in in_reading_order([*headline.title, *headline.subtitle])]


def _inner_headline(flyer: Flyer, cover: list[Wording], later: list[Wording]) -> Headline | None:
    """A page that shows the cover's price again shows its title too, and on a plainer ground."""

    def displayed(page: PageRef) -> set[object]:
        lines = (line for line in flyer.amounts if line.page == page and flyer.is_prominent(line))
        return {amount.value for line in lines for amount in flyer.amounts[line] if amount.mark}

    head = [
        option
        for option in later
        if option.line.page == later[0].line.page and option.line.box.top < _HEAD_OF_THE_PAGE
    ]
    if not head or not displayed(cover[0].line.page) & displayed(head[0].line.page):
        return None
    inner = find_headline(flyer, head, cover)
    return inner if flyer.is_prominent(inner.lead.line) else None


def _with_the_inner_page(
    flyer: Flyer, headline: Headline, inner: Headline, cover: list[Wording]
) -> Headline:
    def is_inside(option: Wording) -> bool:
        return len(squash(option.text)) > 2 and squash(option.text) in inner.letters

    echoed = [option for option in cover if flyer.is_prominent(option.line) and is_inside(option)]
    if not share_a_name(headline, inner):
        # The cover is led by a slogan or a sign, and has the title elsewhere.
        return inner if echoed else headline

    def is_garbled(option: Wording) -> bool:
        is_small = option.line.size < SMALL * headline.lead.line.size
        reads = option.places or any(map(is_a_word, words_of(option.text)))
        return is_small and not (reads or is_inside(option))

    title = [part for part in headline.title if not is_garbled(part)]
    said = squash(" ".join(part.text for part in title))
    title += [
        option
        for option in echoed
        if squash(option.text) not in said and option not in headline.subtitle
    ]
    title = in_reading_order(title)
    large = [part for part in title if part.line.size >= 0.6 * headline.lead.line.size]
    # What stands among the large words of the cover alone is no part of the name.
    among = title[title.index(large[0]) : title.index(large[-1])]
    aside = [part for part in among if part not in large and not is_inside(part)]
    title = [part for part in title if part not in aside]
    whole = Headline(headline.lead, title, in_reading_order([*aside, *headline.subtitle]))
    # The cover's picture hides letters, or a whole word.
    leading = (part for part in inner.title if part.line.size >= SMALL * inner.lead.line.size)
    sound = (w for part in leading for w in words_of(part.text) if part.places or is_a_word(w))
    on_the_cover = whole.letters + squash(" ".join(part.text for part in whole.subtitle))
    return inner if any(word not in on_the_cover for word in sound) else whole


def _best_spacing(part: Wording, options: list[Wording]) -> str:
    """OCR drops the spaces of tightly set type; another page may have them."""
    same = [option.text for option in options if squash(option.text) == squash(part.text)]
    return max([part.text, *same], key=lambda text: text.count(" "))
