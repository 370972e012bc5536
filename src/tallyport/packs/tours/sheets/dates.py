"""The dates in a cell: one, a range or a list, with or without their year."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import cast

from tallyport.core.layouts import Order
from tallyport.documents.date_tokens import OTHER, tokenize
from tallyport.documents.dates import DateReader, Day, Mention
from tallyport.documents.lines import TextLine, blank
from tallyport.documents.vocabulary import LANGUAGE
from tallyport.packs.tours.sheets.cell import Cell, as_line
from tallyport.packs.tours.sheets.setting import DayOrder
from tallyport.packs.tours.sheets.vocabulary import mentions_sold_out
from tallyport.packs.tours.vocabulary import WORDS
from tallyport.tables.dates import Stamp, read_stamp
from tallyport.tables.formats import customs_of
from tallyport.tables.texts import Kind, Texts

_EVERY_LANGUAGE = frozenset(LANGUAGE.languages)
"""In a column of dates, a word that may be a month is one."""
_TIME = re.compile(r"(?i)[ T]\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?$")
_PIECE = re.compile(r"(?:~~.*?~~|[^\n;|])+")
_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")
_MONTH_AND_YEAR = re.compile(r"[a-z]{3,10}[-/]\d\d")


@dataclass(frozen=True, slots=True)
class Written:
    mention: Mention
    is_sold_out: bool = False
    reads_both_ways: bool = False


@dataclass(slots=True)
class CellDates:
    dates: list[Written] = field(default_factory=list)
    is_period: bool = False
    has_more: bool = False
    """Whether it says something that was not understood."""


def day_order_of(cells: Iterable[Cell], texts: Texts, *, country: str | None) -> DayOrder:
    """Settled by the dates that can be read only one way, if they agree."""
    shown = {
        order for cell in {c.text: c for c in cells}.values() for order in _orders(cell, texts)
    }
    return (
        DayOrder(shown.pop(), True) if len(shown) == 1 else DayOrder(customs_of(country)[1], False)
    )


def dates_in(cell: Cell, texts: Texts, order: Order) -> CellDates:
    if not cell.amended and (stamp := _stamp(cell, texts)):
        day = cast(date, getattr(stamp, order) or stamp.dmy or stamp.mdy)
        mention = Mention(cell.line.span(), Day(day.month, day.day, day.year))
        is_twofold = bool(stamp.dmy and stamp.mdy and stamp.dmy != stamp.mdy)
        return CellDates([Written(mention, reads_both_ways=is_twofold)])
    found = CellDates()
    # A spreadsheet shows a month as "Mar-27".
    if _MONTH_AND_YEAR.fullmatch(cell.folded):
        return CellDates(has_more=True)
    for piece in filter(str.strip, _PIECE.findall(cell.amended or cell.text)):
        _read_piece(piece, order, found)
    if found.is_period and found.dates:
        found.has_more = True
    return found


def _read_piece(piece: str, order: Order, found: CellDates) -> None:
    line, struck = _with_strikes(piece)
    marks = [line.span(*m.span()) for m in WORDS.pattern("sold_out").finditer(line.folded)]
    text = blank(line.folded, marks, " ")
    read = DateReader(_EVERY_LANGUAGE, order == "dmy").read(line, text)
    if not read.mentions:
        is_period = bool(read.months) or WORDS.has("period", text)
        found.is_period |= is_period
        found.has_more |= not is_period or bool(marks) or bool(struck)
        return
    rest = blank(text, [mention.span for mention in read.mentions], " ")
    is_left = any(token.kind in "DMN" + OTHER for token in tokenize(rest, _EVERY_LANGUAGE))
    found.has_more |= is_left or bool(read.unread) or (bool(marks) and len(read.mentions) > 1)
    for mention in read.mentions:
        figures = {
            at
            for m in _DAY.finditer(line.text, mention.span.start, mention.span.end)
            for at in range(*m.span())
        }
        is_struck = bool(struck) and figures <= struck
        # A date that is only partly struck out has been corrected, and reads as neither.
        own = range(mention.span.start, mention.span.end)
        found.has_more |= not is_struck and not struck.isdisjoint(own)
        days = [day for day in (mention.start, mention.end) if day]
        is_twofold = all(day.day <= 12 for day in days) and any(d.day != d.month for d in days)
        is_twofold &= mention.numeric and not re.match(r"\d{4}", mention.span.text)
        is_marked = is_struck or (len(read.mentions) == 1 and mentions_sold_out(line.folded))
        found.dates.append(
            Written(mention, is_marked or bool(marks and len(read.mentions) == 1), is_twofold)
        )


def _with_strikes(piece: str) -> tuple[TextLine, set[int]]:
    """The line without its tildes, and the positions in it that are struck out."""
    signs = [(sign, n % 2) for n, part in enumerate(piece.split("~~")) for sign in part]
    line = as_line("".join(sign for sign, _ in signs))
    printed = (at for at, sign in enumerate(line.text) if not sign.isspace())
    strikes = (is_struck for sign, is_struck in signs if not sign.isspace())
    return line, {at for at, is_struck in zip(printed, strikes, strict=False) if is_struck}


def _stamp(cell: Cell, texts: Texts) -> Stamp | None:
    """A cell that is one whole date. "March 15-19" would pass for a day in 2019."""
    text = _TIME.sub("", cell.text)
    is_worded = re.search(r"[^\W\d]", text) and not re.search(
        r"\d{4}|^\d\d?\W*[^\W\d]{3,}\W*\d\d$", text
    )
    if is_worded or texts.kinds[cell.code] not in (Kind.DATE, Kind.NUMBER):
        return None
    stamp = read_stamp(text, bare=True, from_1904=texts.from_1904)
    return None if stamp is None or stamp.month_only else stamp


def _orders(cell: Cell, texts: Texts) -> Iterator[Order]:
    if stamp := _stamp(cell, texts):
        if not (stamp.dmy and stamp.mdy):
            yield "dmy" if stamp.dmy else "mdy"
        return
    for token in tokenize(cell.folded, _EVERY_LANGUAGE):
        if token.reads_one_way:
            yield "dmy" if token.number > 12 else "mdy"
