"""Two more readings of the places that were in doubt, from crops that were not used before."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tallyport.core.draft import Draft, Values
from tallyport.core.focus import EVERYTHING, Focus
from tallyport.core.geometry import Box
from tallyport.core.pack import Part, Sender
from tallyport.core.reading import Line
from tallyport.documents.layout import Layout
from tallyport.documents.second_look import (
    Look,
    are_in_one_place,
    look_again,
    region_around,
    take_looks,
)
from tallyport.packs.tours.flyer import Flyer

OF_READING = frozenset(
    {
        "readings_differ",
        "doubtful_number",
        "implausible_price",
        "rival_price",
        "unplaced_amount",
        "unclear_currency",
        "rival_duration",
        "unread_date",
        "rival_departure",
        "unclear_date_price",
    }
)
"""The doubts that a slip of OCR can cause."""
_OF_MARKS = {"unplaced_sold_out", "no_dates_left"}
"""A faint mark that one reading saw is not disproved by another that did not."""
_MOST_LINES = 120
_MOST_PAGES_SEARCHED = 2
_WIDER = 0.012


def read_closer(parts: Sequence[Part], drafts: Sequence[Draft]) -> list[Part] | None:
    """None if nothing is worth another look. No model has a say in where to look."""
    layout = Layout.of(parts)
    places = set()
    for draft in drafts:
        for doubt in (doubt for doubt in draft.doubts if doubt.code in OF_READING):
            places |= {doubt.place, *draft.evidence.get(doubt.field or "", [])}
    lines = {
        line
        for at in places
        for page in layout.pages
        if at and at.box and (at.file, at.page) == (page.file, page.number)
        for line in layout.within(page, at.box)
        if line.is_ocr
    }
    if not 0 < len(lines) <= _MOST_LINES:
        return None
    regions = [region_around(line, x=1.5, y=0.8) for line in lines]
    fresh = look_again(layout, parts, regions, to_confirm=set())
    return [_with_lines(part, at, fresh) for at, part in enumerate(parts)]


def search_closer(parts: Sequence[Part], sender: Sender) -> list[Part] | None:
    """Text that was never detected, and figures that meant nothing. None if nothing is new.

    A line that was understood stays, so no amount, date or duration can be read away.
    """
    layout = Layout.of(parts)
    pages = [page for page in layout.pages if not layout.is_typed(page)]
    if not 0 < len(pages) <= _MOST_PAGES_SEARCHED:
        return None
    flyer = Flyer(layout, sender=sender, file_names=[])
    meant = {*flyer.amounts, *(length.span.line for length in flyer.lengths)}
    meant |= {line for line in flyer.lines if flyer.calendar.mentions(line)}
    kept = {
        line
        for line in layout.lines
        if not any(map(str.isdigit, line.text)) or any(are_in_one_place(line, one) for one in meant)
    }
    looks = []
    for page in pages:
        known = tuple(sorted(line.box.rounded() for line in kept if line.page == page))
        looks.append(Look(page, [Box(0, 0, 1, 1)], Focus(known=known, is_third=True)))
    found = take_looks(layout, parts, looks, to_confirm=set()).lines
    fresh = [
        line
        for line in found
        if not any(are_in_one_place(line, one) for one in kept if one is not line)
    ]
    if set(fresh) <= set(layout.lines):
        return None
    return [_with_lines(part, at, Layout({*kept, *fresh})) for at, part in enumerate(parts)]


def may_have_lost_something(first: Draft, closer: Draft) -> bool:
    """A doubt also goes away when the text that caused it is no longer found."""
    old, new = (draft.values.get("departures") or [] for draft in (first, closer))
    codes = {doubt.code for doubt in first.doubts} - {doubt.code for doubt in closer.doubts}
    if codes & _OF_MARKS:
        return True
    if "unread_date" in codes and len(new) <= len(old):
        return True
    if "unclear_date_price" in codes and _extras(new) <= _extras(old):
        return True
    return len(new) < len(old) or _extras(new) < _extras(old)


def _extras(rows: list[Values]) -> int:
    """How many of the dates have a price of their own, a surcharge or a mark."""
    extras = (row["price"] if row["surcharge"] is None else row["surcharge"] for row in rows)
    return sum(bool(extra or row["sold_out"]) for extra, row in zip(extras, rows, strict=True))


def _with_lines(part: Part, position: int, layout: Layout) -> Part:
    lines = {
        page.number: tuple(one.line for one in found)
        for page, found in layout.pages.items()
        if page.part == position
    }
    pages = tuple(replace(page, lines=lines.get(page.number, ())) for page in part.reading.pages)

    def reread(page: int, regions: Sequence[Box], focus: Focus = EVERYTHING) -> list[list[Line]]:
        return part.reread(
            page, [box.padded(x=_WIDER, y=_WIDER).rounded() for box in regions], focus
        )

    return replace(part, reading=replace(part.reading, pages=pages), reread=reread)
