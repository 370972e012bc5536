"""A table with a tour on each row and a column of adult prices."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from tallyport.core.draft import Draft
from tallyport.core.evidence import Evidence
from tallyport.core.text import fold, words_of
from tallyport.documents.currencies import MARKS
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine, blank
from tallyport.packs.tours.derived_prices import with_derived_prices
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.basis import read_basis
from tallyport.packs.tours.prices.currency import read_currency
from tallyport.packs.tours.prices.labels import labels_in
from tallyport.packs.tours.prices.roles import ADULT, Placed
from tallyport.packs.tours.splitting import check_shared_lines
from tallyport.packs.tours.tour import Tour
from tallyport.packs.tours.vocabulary import WORDS

_LEAST_ROWS = 4
_ROW_REACH = 4
_FIGURES = re.compile(r"\d[\d\s.,/]*")
_SCHEDULE = {"days": ("days", "nights"), "departures": ("departures",)}


@dataclass(slots=True)
class _Row:
    price: TextLine
    name: list[TextLine] = field(default_factory=list)
    schedule: list[TextLine] = field(default_factory=list)
    """Its cells with a duration or dates."""


def read_price_list(whole: Tour, read: Callable[[Layout], Tour]) -> list[Draft]:
    """A draft for each row. Empty unless the rows are named like tours, not hotels or rooms."""
    flyer = whole.flyer
    if flyer.days:
        return []
    column = set(_under_the_price_heading(flyer))
    fares = _fares(whole, column)
    if any(entry.headline and not _is_among(entry, column) for entry in whole.placed):
        return []
    prices = {*fares, *column}
    rows = [
        row
        for lines in flyer.layout.pages.values()
        for row in _rows(flyer, [line for line in lines if line in prices], fares)
    ]
    like_tours = {_name(flyer, row) for row in _named_like_tours(whole, rows)}
    if len(like_tours) < max(_LEAST_ROWS, 0.3 * len(rows)):
        return []
    first = min(line.order for line in (rows[0].price, *rows[0].name, *rows[0].schedule))
    head = [line for line in flyer.lines if line.order < first and line not in flyer.amounts]
    check_shared_lines(len(head), tours=sum(bool(row.schedule) for row in rows))
    currency = _currency_over(head)
    drafts = [_draft(flyer, row, fares.get(row.price)) for row in rows]
    for row, draft in zip(rows, drafts, strict=True):
        if currency and draft.raised("unclear_currency"):
            draft.put("currency", currency[0], [currency[1]])
        if row.schedule:
            _add_schedule(read(Layout([*head, *row.schedule])).draft, draft)
    return drafts


def _named_like_tours(whole: Tour, rows: list[_Row]) -> Iterator[_Row]:
    timed = {length.span.line for length in whole.flyer.lengths if length.is_pair}
    placed = {option.line for option in whole.wordings if option.places}
    for row in rows:
        is_a_trip = len(row.name) < 3 and placed & {*row.name} and timed & {*row.schedule}
        if is_a_trip or WORDS.has("tour", fold(_name(whole.flyer, row))):
            yield row


def _under_the_price_heading(flyer: Flyer) -> Iterator[TextLine]:
    """The figures in the column for adults, which runs on over pages that have no heading."""
    heading = None
    for line in flyer.lines:
        if len(line.line.words) < 3 and WORDS.has("adult", line.folded):
            heading = line if line not in flyer.amounts and flyer.layout.row(line) else heading
        is_under = heading and heading.box.padded(x=line.em, y=0).shared_width(line.box) > 0
        if is_under and _FIGURES.fullmatch(line.text):
            yield line


def _currency_over(head: list[TextLine]) -> tuple[str, Evidence] | None:
    """A better guess than the partner's own for bare figures, pages away from their heading."""
    marks = (
        (MARKS.get(word, ()), line) for line in head for word in words_of(line.text) if word[2:]
    )
    named = {codes[0]: line.evidence() for codes, line in marks if len(codes) == 1}
    return named.popitem() if len(named) == 1 else None


def _fares(whole: Tour, column: set[TextLine]) -> dict[TextLine, Placed]:
    fares = [entry for entry in whole.placed if entry.is_fare and len(column) < _LEAST_ROWS]
    for line in column.intersection(whole.flyer.amounts):
        labels = labels_in(whole.flyer, line).items()
        fares += [Placed(amount, ADULT, label, headline=False) for amount, label in labels]
    dearest_first = sorted(fares, key=lambda fare: -fare.amount.value)
    return {fare.amount.span.line: fare for fare in dearest_first}


def _is_among(entry: Placed, column: set[TextLine]) -> bool:
    """Whether it is a row of the table, in type that only stands out from the small print."""
    line = entry.amount.span.line
    return any(other.page == line.page and line.size < 1.3 * other.size for other in column)


def _rows(flyer: Flyer, prices: list[TextLine], fares: dict[TextLine, Placed]) -> list[_Row]:
    """Of one page: each row's lowest fare, with the lines that are nearest to it."""
    layout, rows = flyer.layout, {}
    for line in sorted(prices, key=lambda one: fares[one].amount.value if one in fares else 1e12):
        if not any(other in rows for other in layout.row(line)):
            rows[line] = _Row(line)
    if not rows:
        return []
    ordered = sorted(rows, key=lambda line: line.order)
    first, last = ordered[0], ordered[-1]
    band = layout.between(
        first.page, first.box.top - 2 * first.size, last.box.bottom + 2 * last.size
    )
    band = [line for line in band if not flyer.sections.is_heading(line)]
    words = {line for line in band if flyer.letters(line) > 3 and not flyer.calendar.mentions(line)}
    edge = min((line.box.right for line in words), default=0)
    for line in band:
        row = rows[min(ordered, key=lambda price: abs(price.box.centre_y - line.box.centre_y))]
        if abs(row.price.box.centre_y - line.box.centre_y) > _ROW_REACH * row.price.size:
            continue
        is_a_column_head = line.box.bottom < first.box.top and len(layout.row(line)) > 1
        if line in words and line.box.left < edge < row.price.box.left and not is_a_column_head:
            row.name.append(line)
        if line in flyer.lengths_on or line in flyer.calendar.by_line:
            row.schedule.append(line)
    return [rows[line] for line in ordered if rows[line].name]


def _in_latin_letters(row: _Row) -> list[TextLine]:
    """Where a name is given in two scripts, the catalogue takes this one."""
    latin = (line for line in row.name if all(c.isascii() for c in line.folded if c.isalpha()))
    return list(latin) or row.name


def _name(flyer: Flyer, row: _Row) -> str:
    texts = (
        blank(line.text, [one.span for one in flyer.lengths_on.get(line, []) if one.is_pair], " ")
        for line in _in_latin_letters(row)
    )
    return " ".join(" ".join(texts).split()).strip(" -–")


def _draft(flyer: Flyer, row: _Row, fare: Placed | None) -> Draft:
    draft = Draft()
    places = [line.evidence() for line in _in_latin_letters(row)]
    draft.put("title", _name(flyer, row), places)
    if fare:
        draft.put("price_from", fare.amount.value, [fare.amount.span.evidence()])
        read_currency(flyer, fare, [fare], draft)
        read_basis(flyer, [fare], draft)
    message = "this is one row of a price list. Check it against the list's notes."
    draft.doubt("several_tours", None, message, places[0])
    return draft


def _add_schedule(read: Draft, draft: Draft) -> None:
    for checked, names in _SCHEDULE.items():
        for name in names:
            draft.put(name, read.values.get(name), read.evidence.get(name, []))
        draft.doubts += [doubt for doubt in read.doubts if doubt.field == checked]
    draft.values = with_derived_prices(draft.values)
