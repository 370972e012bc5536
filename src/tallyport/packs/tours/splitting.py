"""A document that sells several tours, cut into one layout for each."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from rapidfuzz import fuzz

from tallyport.core.text import fold, squash
from tallyport.documents import limits
from tallyport.documents.cells import cells_under
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine
from tallyport.packs.tours.duration import Duration
from tallyport.packs.tours.headings import DAY, day_numbers
from tallyport.packs.tours.titles.lexicon import TITLE_WORDS
from tallyport.packs.tours.tour import Tour
from tallyport.packs.tours.vocabulary import WORDS
from tallyport.packs.tours.wordings import Wording

SAME_SIZE = 1.2
_A_GRADE = re.compile(f"{TITLE_WORDS.regex('tiers')}|{WORDS.regex('heading_padding')}")
_NAMES_NO_TOUR = WORDS.pattern(
    "hotel", "similar", *WORDS.table("occupancy"), *WORDS.table("roles"), *WORDS.table("basis")
)


@dataclass(frozen=True, slots=True)
class Offer:
    heading: TextLine
    layout: Layout
    whole: Layout
    """With the lines of the file's other tours."""
    variant: tuple[TextLine, ...] | None = None
    """For a version of the tour in the page's headline: the lines that add to that name."""

    def without_others(self, layout: Layout) -> Layout:
        """A second look also takes in the edges of the cards around this one."""
        own = set(self.layout.lines)

        def is_foreign(line: TextLine) -> bool:
            near = [] if line in own else self.whole.within(line.page, line.box)
            covered = [o for o in near if o.box.shared_height(line.box) > 0.5 * o.box.height]
            return bool(covered) and own.isdisjoint(covered)

        return Layout(line for line in layout.lines if not is_foreign(line))


@dataclass(frozen=True, slots=True)
class _Terms:
    """What some lines hold of the things that every tour has of its own."""

    prices: frozenset[Decimal]
    durations: frozenset[Duration]
    programmes: int

    def __bool__(self) -> bool:
        return bool(self.prices or self.durations or self.programmes)


def split_offers(whole: Tour) -> list[Offer]:
    """Headings of one size, each over its own price or programme. Empty for a single tour."""
    flyer, terms_in = whole.flyer, _terms_finder(whole)
    everything = terms_in(set(flyer.lines))
    displayed = Counter(entry.amount.span.line.page for entry in whole.placed if entry.headline)
    counts = (len(everything.prices), len(everything.durations), everything.programmes)
    if max(*counts, *displayed.values()) < 2:
        return []
    for peers in _peer_groups(whole):
        cells = cells_under(flyer.layout, [peer.line for peer in peers])
        selling = [peer for peer in peers if terms_in(cells[peer.line])]
        if len(selling) < max(2, 0.6 * len(peers)):
            continue
        cells = cells_under(flyer.layout, [peer.line for peer in selling])
        terms = [terms_in(cells[peer.line]) for peer in selling]
        if _share_their_terms(selling, terms):
            return offers_in(whole, cells, with_the_fares=True)
        accounted_for = frozenset().union(*(one.prices for one in terms)) == everything.prices
        if accounted_for and _are_separate_tours(selling, terms):
            return offers_in(whole, cells)
    return []


def offers_in(
    whole: Tour, cells: dict[TextLine, set[TextLine]], *, with_the_fares: bool = False
) -> list[Offer]:
    """Each heading's lines, with those that belong to none."""
    fares = {entry.amount.span.line for entry in whole.placed if entry.is_fare}
    shared = set(whole.flyer.lines).difference(*cells.values(), () if with_the_fares else fares)
    shared |= _closing_matter(whole, max(cells, key=lambda heading: heading.order))
    check_shared_lines(len(shared), tours=len(cells))
    return [
        Offer(heading, Layout(lines | shared), whole.flyer.layout)
        for heading, lines in cells.items()
    ]


def check_shared_lines(count: int, *, tours: int) -> None:
    """They are read again with each tour."""
    of = "lines, counting those that its tours share once for each"
    limits.check_count(count * tours, most=limits.MAX_LINES, of=of)


def _terms_finder(whole: Tour) -> Callable[[set[TextLine]], _Terms]:
    fares = [entry for entry in whole.placed if entry.is_fare]
    prices: dict[TextLine, list[Decimal]] = defaultdict(list)
    # A table of rates in small type under one headline price belongs to that price.
    for entry in [entry for entry in fares if entry.headline] or fares:
        prices[entry.amount.span.line].append(entry.amount.value)
    days = (part.heading for part in whole.flyer.sections.named(DAY))
    first_days = {heading.line for heading in days if 1 in day_numbers(heading)}

    def terms_in(lines: set[TextLine]) -> _Terms:
        lengths = (one for line in lines for one in whole.flyer.lengths_on.get(line, []))
        return _Terms(
            frozenset(price for line in lines for price in prices.get(line, [])),
            frozenset(Duration(one.days, one.nights) for one in lengths if one.is_pair),
            len(lines & first_days),
        )

    return terms_in


def _peer_groups(whole: Tour) -> Iterator[list[Wording]]:
    """Lines of like size that could each name a tour, the largest first."""
    headings = [
        option
        for option in whole.wordings
        if len(squash(option.text)) > 3 and not option.text[0].islower()
        if not _NAMES_NO_TOUR.search(fold(option.text))
        if squash(_A_GRADE.sub("", fold(option.text)))
    ]
    for size in sorted({round(option.line.size, 3) for option in headings}, reverse=True):
        alike = [o for o in headings if size / SAME_SIZE <= round(o.line.size, 3) <= size]
        bold = [option for option in alike if option.line.line.bold]
        for peers in (bold, alike) if 1 < len(bold) < len(alike) else (alike,):
            lines = {peer.line for peer in peers}
            # The second line of a heading starts no tour of its own.
            above = whole.flyer.layout.above
            firsts = [peer for peer in peers if above(peer.line, reach=0.7) not in lines]
            if len(firsts) > 1:
                yield firsts


def _share_their_terms(peers: list[Wording], terms: list[_Terms]) -> bool:
    """Places with a programme each, under one price and duration."""
    is_a_choice = all(one.programmes == 1 and not (one.prices or one.durations) for one in terms)
    names = {squash(peer.text) for peer in peers if peer.kind}
    return is_a_choice and len(names) == len(peers)


def _are_separate_tours(peers: list[Wording], terms: list[_Terms]) -> bool:
    """Not so a cover and its details page, even where they disagree on the price."""
    first, *others = (squash(peer.text) for peer in peers)
    one_name = all(fuzz.partial_ratio(first, name) >= 90 for name in others)
    differ = len({(one.prices, one.durations) for one in terms}) > 1
    all_priced, all_timed = all(t.prices for t in terms), all(t.durations for t in terms)
    if all(one.programmes for one in terms):
        return (all_timed or all_priced) and (differ or not one_name)
    if one_name or any(one.programmes for one in terms):
        return False
    named = sum(bool(peer.places or WORDS.has("tour", peer.line.folded)) for peer in peers)
    if not differ:
        on_one_page = len({peer.line.page for peer in peers}) == 1
        return on_one_page and all_priced and all(peer.places for peer in peers)
    return all_priced and (all_timed or named == len(peers))


def _closing_matter(whole: Tour, last_heading: TextLine) -> set[TextLine]:
    """A list printed once, after the last tour, holds for all of them."""
    shared: set[TextLine] = set()
    for kind in ("inclusions", "exclusions"):
        sections = whole.flyer.sections.named(kind)
        if len(sections) == 1 and sections[0].heading.line.order > last_heading.order:
            shared |= {sections[0].heading.line, *sections[0].lines}
    return shared
