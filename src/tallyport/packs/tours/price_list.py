"""A table with a tour on each row and a column of adult prices."""

from __future__ import annotations

from itertools import groupby

from tallyport.core.draft import Draft
from tallyport.core.text import fold
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.basis import read_basis
from tallyport.packs.tours.prices.currency import read_currency
from tallyport.packs.tours.prices.roles import ADULT, Placed
from tallyport.packs.tours.tour import Tour
from tallyport.packs.tours.vocabulary import WORDS

_LEAST_ROWS = 4


def read_price_list(whole: Tour) -> list[Draft]:
    """A draft for each row. Empty unless most rows are named like tours, not hotels or rooms."""
    if whole.flyer.days or any(entry.headline for entry in whole.placed):
        return []
    fares = [entry for entry in whole.placed if entry.role == ADULT]
    rows = []
    for _, on_page in groupby(fares, key=lambda fare: fare.amount.span.line.page):
        rows += _rows(whole.flyer.layout, list(on_page))
    names = [" ".join(line.text for line in lines) for lines, _ in rows]
    like_tours = sum(WORDS.has("tour", fold(name)) for name in names)
    if like_tours < max(_LEAST_ROWS, 0.3 * len(rows)):
        return []
    return [_draft(whole.flyer, lines, fare) for lines, fare in rows]


def _rows(layout: Layout, fares: list[Placed]) -> list[tuple[list[TextLine], Placed]]:
    """Each row's lowest fare, with the lines of the first column that are nearest to it."""
    lowest: dict[TextLine, Placed] = {}
    for fare in sorted(fares, key=lambda fare: fare.amount.value):
        line = fare.amount.span.line
        if not any(other in lowest for other in layout.row(line)):
            lowest[line] = fare
    prices = sorted(lowest, key=lambda line: line.order)
    first, last = prices[0], prices[-1]
    band = layout.between(
        first.page, first.box.top - 2 * first.size, last.box.bottom + 2 * last.size
    )
    words = [line for line in band if sum(map(str.isalpha, line.text)) > 3]
    edge = min((line.box.right for line in words), default=0)
    names: dict[TextLine, list[TextLine]] = {price: [] for price in prices}
    for line in words:
        nearest = min(prices, key=lambda price: abs(price.box.centre_y - line.box.centre_y))
        if line.box.left < edge < nearest.box.left:
            names[nearest].append(line)
    return [(lines, lowest[price]) for price, lines in names.items() if lines]


def _draft(flyer: Flyer, lines: list[TextLine], fare: Placed) -> Draft:
    draft = Draft()
    # Where a name is given in two scripts, the catalogue takes the one in Latin letters.
    lines = [line for line in lines if line.folded.isascii()] or lines
    draft.put("title", " ".join(line.text for line in lines), map(TextLine.evidence, lines))
    draft.put("price_from", fare.amount.value, [fare.amount.span.evidence()])
    read_currency(flyer, fare, [fare], draft)
    read_basis(flyer, [fare], draft)
    message = "this is one row of a price list, with no duration or dates. Check it."
    draft.doubt("several_tours", None, message, lines[0].evidence())
    return draft
