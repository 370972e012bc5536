"""A document that sells several tours, cut into one layout for each."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rapidfuzz import fuzz

from tallyport.core.text import fold, squash
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine
from tallyport.packs.tours.amount_roles import ADULT, DATED, Placed
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY, day_numbers
from tallyport.packs.tours.title import Wording
from tallyport.packs.tours.vocabulary import WORDS, first_kind

_SAME_SIZE = 1.2


@dataclass(frozen=True, slots=True)
class Offer:
    heading: TextLine
    layout: Layout


def split_offers(flyer: Flyer, options: list[Wording], placed: list[Placed]) -> list[Offer]:
    """Headings of one size, each over its own price or programme. Empty for a single tour."""
    fares = {
        e.amount.span.line: e.amount.value
        for e in placed
        if e.role in (ADULT, DATED) and not e.amount.added
    }
    lengths = {
        length.span.line: (length.days, length.nights) for length in flyer.lengths if length.is_pair
    }
    first_days = {
        part.heading.line for part in flyer.sections.named(DAY) if 1 in day_numbers(part.heading)
    }
    if max(len(set(fares.values())), len(set(lengths.values())), len(first_days)) < 2:
        return []
    headings = [option for option in options if _could_name_a_tour(option)]
    tried: set[frozenset[Wording]] = set()
    for leader in sorted(headings, key=lambda option: -option.line.size):
        peers = [
            o for o in headings if leader.line.size / _SAME_SIZE <= o.line.size <= leader.line.size
        ]
        if len(peers) < 2 or frozenset(peers) in tried:
            continue
        tried.add(frozenset(peers))
        peers = _without_continuations(flyer, peers)
        cells = _cells(flyer, [peer.line for peer in peers])
        selling = [
            peer
            for peer in peers
            if not cells[peer.line].isdisjoint({*fares, *first_days, *lengths})
        ]
        if len(selling) < 2 or len(selling) < 0.6 * len(peers):
            continue
        cells = _cells(flyer, [peer.line for peer in selling])
        if _are_separate_tours(selling, cells, fares, lengths, first_days):
            shared = set(flyer.lines).difference(*cells.values(), fares)
            shared |= _closing_matter(flyer, cells)
            return [Offer(heading, Layout(lines | shared)) for heading, lines in cells.items()]
    return []


def _could_name_a_tour(option: Wording) -> bool:
    folded = fold(option.text)
    is_fare_label = (
        first_kind("occupancy", folded)
        or first_kind("roles", folded)
        or first_kind("basis", folded)
    )
    is_hotel = WORDS.pattern("hotel", "similar").search(folded)
    return (
        not (is_fare_label or is_hotel or option.text[0].islower()) and len(squash(option.text)) > 3
    )


def _without_continuations(flyer: Flyer, peers: list[Wording]) -> list[Wording]:
    """The second line of a heading starts no tour of its own."""
    lines = {peer.line for peer in peers}
    priced_row = {
        line for line in lines if any(other in flyer.amounts for other in flyer.layout.row(line))
    }
    return [
        p
        for p in peers
        if p.line in priced_row or flyer.layout.above(p.line, reach=0.7) not in lines
    ]


def _cells(flyer: Flyer, headings: list[TextLine]) -> dict[TextLine, set[TextLine]]:
    """Each line goes to the last row of headings before it, and there to the one over it."""
    rows: list[list[TextLine]] = []
    for heading in sorted(headings, key=lambda line: line.order):
        first = rows[-1][0] if rows else None
        if (
            first
            and first.page == heading.page
            and heading.box.top - first.box.top < 1.5 * first.size
        ):
            rows[-1].append(heading)
        else:
            rows.append([heading])
    cells: dict[TextLine, set[TextLine]] = {heading: set() for heading in headings}
    at = -1
    for line in flyer.lines:
        while at + 1 < len(rows) and _starts_by(rows[at + 1][0], line):
            at += 1
        if at >= 0:
            cells[max(rows[at], key=lambda h: _affinity(h, line))].add(line)
    return cells


def _starts_by(heading: TextLine, line: TextLine) -> bool:
    return (heading.page.index, heading.box.top - 0.6 * heading.size) <= (
        line.page.index,
        line.box.centre_y,
    )


def _affinity(heading: TextLine, line: TextLine) -> float:
    shared = heading.box.shared_width(line.box)
    # What overlaps no heading belongs to the card that starts on its left.
    return shared if shared > 0 or heading.box.left < line.box.left else shared - 0.1


def _are_separate_tours(
    peers: list[Wording],
    cells: dict[TextLine, set[TextLine]],
    fares: dict[TextLine, object],
    lengths: dict[TextLine, tuple[int | None, int | None]],
    first_days: set[TextLine],
) -> bool:
    def offer(peer: Wording) -> tuple[frozenset[object], frozenset[object]]:
        lines = cells[peer.line]
        return frozenset(fares[x] for x in lines & fares.keys()), frozenset(
            lengths[x] for x in lines & lengths.keys()
        )

    offers = [offer(peer) for peer in peers]
    programmes = sum(not cells[peer.line].isdisjoint(first_days) for peer in peers)
    all_priced = all(prices for prices, _ in offers)
    all_timed = all(durations for _, durations in offers)
    names = [re.sub(r"\W+", " ", fold(peer.text)) for peer in peers]
    alike = all(
        fuzz.token_set_ratio(names[0], name) >= 90
        or squash(name) in squash(names[0])
        or squash(names[0]) in squash(name)
        for name in names[1:]
    )
    named = sum(bool(peer.places or WORDS.has("tour", peer.line.folded)) for peer in peers)
    if programmes == len(peers) and (all_timed or all_priced):
        return not alike or len(set(offers)) > 1
    if alike or len(set(offers)) < 2 or programmes:
        return False
    return all_priced and (all_timed or 2 * named >= len(peers))


def _closing_matter(flyer: Flyer, cells: dict[TextLine, set[TextLine]]) -> set[TextLine]:
    """A list printed once, after the last tour, holds for all of them."""
    last_page = max(heading.page.index for heading in cells)
    lowest = max(heading.box.top for heading in cells if heading.page.index == last_page)
    shared: set[TextLine] = set()
    for kind in ("inclusions", "exclusions"):
        if len(sections := flyer.sections.named(kind)) == 1:
            heading = sections[0].heading.line
            if heading.order[:2] > (last_page, lowest):
                shared |= {heading, *sections[0].lines}
    return shared
