"""Why one fare of a tour is dearer than another. Without a reason, they contradict each other."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from itertools import pairwise

from tallyport.documents.lines import PageRef
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.grid import row_name
from tallyport.packs.tours.prices.roles import Placed
from tallyport.packs.tours.prices.terms import GROUP, MONTH, ROOM, contrast, own_words, upgrade
from tallyport.packs.tours.vocabulary import WORDS

_LODGING = WORDS.pattern("lodging", "hotel", "similar")
_LIKE_SIZE = 1.4
_TWO_TABLES = 4
# A wider gap between two rows is more like that between a deposit and a fare.
_WIDEST_STEP = Decimal("1.8")


class Variants:
    def __init__(self, flyer: Flyer, printings: list[Placed], fares: list[Placed]) -> None:
        """`printings` are those of the price."""
        self._flyer, self._price = flyer, printings[0]
        self._printings, self._beside = _each_kind_once(printings), by_page(printings)
        self._values = sorted({fare.amount.value for fare in fares})
        self._first_leap = {
            widest: next((b for a, b in pairwise(self._values) if b >= a * widest), None)
            for widest in (_WIDEST_STEP, _WIDEST_STEP + 1)
        }
        self._rooms = {fare.terms[ROOM] for fare in fares if ROOM in fare.terms}
        self._rows = Counter(fare.amount.span.line.page for fare in fares if fare.terms)
        self._is_headline_twice = len(by_page(fare for fare in printings if fare.headline)) > 1

    def what_makes_dearer(self, dearer: Placed) -> str | None:
        printings, is_close = self._printings, self._climbs_to(dearer)
        beside = self._beside.get(dearer.amount.span.line.page, [])
        for fare in beside if dearer.headline else printings:
            kinds = [k for k in contrast(dearer.terms, fare.terms) if k != ROOM or is_close]
            # Display type attracts words, and the cards of several tours each have their month.
            if kinds := [k for k in kinds if k != MONTH or not (dearer.headline or fare.headline)]:
                return f"for another {kinds[0]}"
        if dearer.headline:
            return _as_upgrade(dearer, beside) if beside else None
        if is_close and any(self._is_another_row(dearer, fare) for fare in beside):
            return "on another row of the price's table"
        if not self._price.headline:
            return _as_upgrade(dearer, printings) if beside and is_close else None
        return _as_upgrade(dearer, printings) or self._as_less_shared(dearer)

    def _climbs_to(self, dearer: Placed) -> bool:
        """Whether the fares lead from the price to it with no leap. A single room may double it."""
        value, widest = dearer.amount.value, _WIDEST_STEP + (dearer.terms.get(ROOM) == "single")
        cheaper, leap = bisect_left(self._values, value), self._first_leap[widest]
        if self._price.headline or not cheaper:
            return True
        return (leap is None or leap >= value) and value < self._values[cheaper - 1] * widest

    def _as_less_shared(self, dearer: Placed) -> str | None:
        """A headline may assume a fuller room or a larger group than any that is listed."""
        said = {kind for fare in self._printings for kind in fare.terms}
        if GROUP in dearer.terms and GROUP not in said:
            return "for a stated size of group"
        is_listed = len(self._rooms) > 1 or self._is_headline_twice
        if ROOM in dearer.terms and ROOM not in said and "quad" not in self._rooms and is_listed:
            return "for a stated room share"
        return None

    def _is_another_row(self, dearer: Placed, fare: Placed) -> bool:
        """Named in words that we do not know, such as a hotel's."""
        flyer, line, other = self._flyer, dearer.amount.span.line, fare.amount.span.line
        if fare.headline or not 1 / _LIKE_SIZE < line.size / other.size < _LIKE_SIZE:
            return False
        if WORDS.has("adult", dearer.label.text) > WORDS.has("adult", fare.label.text):
            return False
        if ROOM in dearer.terms and ROOM not in fare.terms:
            return False  # Its column is not one that we know.
        if dearer.terms.keys() & fare.terms.keys() - {MONTH}:
            # The headings that tell two tables apart may be too far up to be in a label.
            is_apart = line.box.shared_height(other.box) <= 0
            if is_apart and self._rows[line.page] >= _TWO_TABLES:
                return True
            return own_words(dearer.label.text) != own_words(fare.label.text)
        names = [_name(one) for one in (dearer, fare)]
        ours, theirs = map(own_words, names)
        if not (ours and theirs and ours != theirs):
            return False
        cells = (line, other, row_name(flyer, line), row_name(flyer, other))
        is_timed = any(cell in flyer.lengths_on for cell in cells)
        if is_timed or any(WORDS.has("trip", name) for name in names):
            return False  # The rows may be different tours.
        return bool(self._price.headline or _LODGING.search(fare.label.text))


def by_page(entries: Iterable[Placed]) -> dict[PageRef, list[Placed]]:
    pages: dict[PageRef, list[Placed]] = {}
    for entry in entries:
        pages.setdefault(entry.amount.span.line.page, []).append(entry)
    return pages


def _each_kind_once(printings: list[Placed]) -> list[Placed]:
    return list({(one.headline, *one.terms.items()): one for one in printings}.values())


def _as_upgrade(dearer: Placed, printings: list[Placed]) -> str | None:
    found = [upgrade(dearer.terms, over=fare.terms) for fare in printings]
    return f'for "{found[0]}"' if all(found) else None


def _name(fare: Placed) -> str:
    label = fare.label
    return label.own if own_words(label.own) else " ".join(label.outer)
