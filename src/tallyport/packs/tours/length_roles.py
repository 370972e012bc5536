"""What each length of time on a flyer is the length of."""

from __future__ import annotations

from tallyport.documents.lines import Span
from tallyport.packs.tours.flyer import Flyer, once_per_flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.lengths import Length
from tallyport.packs.tours.vocabulary import WORDS

OF_THE_TOUR, OF_A_PART, INCIDENTAL = "length of the tour", "length of a part", "incidental"
ABOUT_OTHER_THINGS = ("exclusions", "notes", "options")
_ABOUT_PARTS = (DAY, "inclusions", "hotels")
_SMALL_PRINT = ("payment", *_ABOUT_PARTS, *ABOUT_OTHER_THINGS)
_A_PART = WORDS.pattern("lodging", "part_of_trip")
_ONLY_A_LABEL = WORDS.pattern(
    "duration", "heading_padding", "from_price", "per", "basis.per_person"
)


def roles_of_lengths(flyer: Flyer) -> dict[Length, str]:
    roles = {length: _role(flyer, length) for length in flyer.lengths}
    stated = [length for length, role in roles.items() if role == OF_THE_TOUR]
    named = [one for one in stated if not one.is_pair and _is_named(flyer, one)]
    # "Rome 3 nights" beside "Venice 2 nights", or under a longer tour, is one of its stops.
    are_stops = sum(one.days is None for one in named) > 1 and any(
        one.days is None and not flyer.is_prominent(one.span.line) for one in named
    )
    # Of lengths that say the same in the same type, the first leads wherever another does.
    firsts = {(one.days, one.nights, one.span.line.size): one for one in reversed(stated)}
    for length in named:
        if (are_stops and length.days is None) or any(
            _contains(flyer, one, length) for one in firsts.values()
        ):
            roles[length] = OF_A_PART
    return roles


def _is_named(flyer: Flyer, length: Length) -> bool:
    """By its own line or, for nights, by the cell before it."""
    before = flyer.layout.left_of(length.span.line, reach=30) if length.nights else None
    is_in_a_table = (
        before and flyer.letters(before) > 2 and not flyer.is_prominent(length.span.line)
    )
    return has_other_words(flyer, length) or bool(is_in_a_table)


def _contains(flyer: Flyer, whole: Length, part: Length) -> bool:
    over, under = whole.span.line, part.span.line
    leads = over.size > under.size or (over.size > 0.95 * under.size and over.order < under.order)
    return whole.reach > part.reach and (leads or whole.days == max(flyer.days, default=0))


def _role(flyer: Flyer, length: Length) -> str:
    line = length.span.line
    section, is_prominent = flyer.sections.kind_of(line), flyer.is_prominent(line)
    is_an_extra = WORDS.has("add_on", line.folded)
    if length.is_pair:
        if section in ABOUT_OTHER_THINGS or (is_an_extra and not _is_headline(flyer, length)):
            return INCIDENTAL
        is_a_part = section in _ABOUT_PARTS or _A_PART.search(line.folded)
        return OF_A_PART if is_a_part and not _is_headline(flyer, length) else OF_THE_TOUR
    if is_an_extra or WORDS.has("lead_time", line.folded):
        return INCIDENTAL
    if length.nights and WORDS.has("lodging", _words_after(flyer, length.span)[:30]):
        return OF_A_PART
    if WORDS.has("duration", line.folded[: length.span.start][-20:]) and section != DAY:
        return OF_THE_TOUR
    stands_out = is_prominent or len(line.text) <= len(length.span.text) + 14
    heads_the_text = line.line.bold and line.page.index == 0 and line.box.top < 0.3
    if section in _SMALL_PRINT or len(flyer.lengths_on[line]) > 1:
        return INCIDENTAL
    return OF_THE_TOUR if stands_out or heads_the_text else INCIDENTAL


def _is_headline(flyer: Flyer, length: Length) -> bool:
    """No other length outside the small print is in larger type, or longer in the same type."""
    line = length.span.line
    if flyer.sections.kind_of(line) in _ABOUT_PARTS and not flyer.is_prominent(line):
        return False
    return not any(
        size > 1.2 * line.size or (size > 0.8 * line.size and reach > length.reach)
        for reach, size in _largest_type(flyer).items()
    )


@once_per_flyer
def _largest_type(flyer: Flyer) -> dict[int, float]:
    """By reach, which is 0 for lengths in the small print and for lead times."""
    sizes: dict[int, float] = {}
    for length in flyer.lengths:
        line = length.span.line
        is_small_print = flyer.sections.kind_of(line) in _SMALL_PRINT
        reach = 0 if is_small_print or WORDS.has("lead_time", line.folded) else length.reach
        sizes[reach] = max(sizes.get(reach, 0), line.size)
    return sizes


def has_other_words(flyer: Flyer, length: Length) -> bool:
    rest = _ONLY_A_LABEL.sub("", flyer.rest[length.span.line])
    return sum(map(str.isalpha, rest)) > 2


def _words_after(flyer: Flyer, span: Span) -> str:
    after = span.line.folded[span.end :]
    below = flyer.layout.below(span.line, reach=1) if len(after) < 6 else None
    return f"{after} {below.folded}" if below else after
