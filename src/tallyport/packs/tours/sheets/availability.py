"""Whether a row is on sale."""

from __future__ import annotations

import re

from tallyport.core.draft import Draft
from tallyport.packs.tours.sheets.cell import Cell
from tallyport.packs.tours.sheets.columns import AVAILABILITY
from tallyport.packs.tours.sheets.findings import hold
from tallyport.packs.tours.sheets.price import PricedEntry
from tallyport.packs.tours.sheets.spare import Use
from tallyport.packs.tours.sheets.vocabulary import (
    NO,
    VOCABULARY,
    YES,
    as_mark,
    is_open,
    is_sold_out,
    mentions_sold_out,
)

_ABOUT_SEATS = {"seat", "remaining", "available", "person", "only"}


def sold_out_mark(line: PricedEntry, draft: Draft) -> Cell | None:
    """The cell that says so. Anything that may say so holds the tour."""
    cells, at = line.entry.cells, line.entry.listing.columns.at
    marks = []
    for name in (name for name in AVAILABILITY if name in cells):
        verdict = _is_closed(name, cells[name])
        marks += [cells[name]] * bool(verdict)
        if verdict is None and not line.struck_out:
            sentence = (
                f'it is not clear whether "{cells[name].shown}" is on sale or sold out. Check it.'
            )
            hold(draft, cells[name], "unplaced_sold_out", "departures", sentence)
    if "available" not in cells and "available" in line.entry.listing.columns.ticked:
        header = line.entry.listing.headers[at["available"]]
        sentence = f'the row is not marked under "{header.shown}", and may be sold out. Check it.'
        hold(draft, line.entry.place, "unplaced_sold_out", "departures", sentence)
    plain = [cells[n] for n in ("price", "notes") if n in cells and is_sold_out(cells[n].folded)]
    read = {
        at.get(name) for name in (*AVAILABILITY, "start", "itinerary", "inclusions", "exclusions")
    }
    for column, own in line.entry.row.cells.items():
        cell = cells.get("price", own) if column == at.get("price") else own
        is_loose = column not in read and cell not in plain and mentions_sold_out(cell.folded)
        if is_loose and not (marks or cell.struck or line.struck_out):
            sentence = f'it is not clear whether "{cell.shown}" is on sale or sold out. Check it.'
            hold(draft, cell, "unplaced_sold_out", "departures", sentence)
    # In such a column, a blank may be the mark as well.
    for spare in (spare for spare in line.setting.spare if spare.use is Use.UNKNOWN_MARKS):
        sentence = (
            f'the column "{spare.header.shown}" is not recognised, and could mark what is '
            "sold out. "
            "Check it."
        )
        cell = line.entry.row.cells.get(spare.at, spare.header)
        hold(draft, cell, "unrecognised_column", "departures", sentence)
    return next(iter(marks + plain), line.struck_out)


def _is_closed(name: str, cell: Cell) -> bool | None:
    mark = as_mark(cell.folded)
    if is_sold_out(cell.folded):
        return True
    if is_open(cell.folded):
        return False
    if name == "sold_out":
        return True if mark in YES else False if mark in NO else None
    # An x is a tick to some and a cross to others.
    if name == "available" and mark in (YES | NO) - {"x"}:
        return mark in NO
    count = re.fullmatch(r"([a-z ]*)(\d+)(?:[.,]0+|\+)?([a-z ]*)", cell.folded)
    words = VOCABULARY.tokens(count[1] + count[3]) if count else []
    if count and (words or name == "available") and all(w.concepts & _ABOUT_SEATS for w in words):
        return int(count[2]) == 0
    return None
