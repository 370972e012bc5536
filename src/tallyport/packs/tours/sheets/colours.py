"""Rows that a colour or a comment sets apart, for a reason that the file may not give."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby

from tallyport.core.problems import Problem
from tallyport.core.text import fold
from tallyport.packs.tours.colours import ColouredCell, is_red, set_apart
from tallyport.packs.tours.sheets.cell import Cell, Row
from tallyport.packs.tours.sheets.columns import AVAILABILITY
from tallyport.packs.tours.sheets.finding import Listing
from tallyport.packs.tours.sheets.findings import doubt_at
from tallyport.packs.tours.sheets.remarks import remarks_in
from tallyport.packs.tours.sheets.vocabulary import VOCABULARY, is_sold_out
from tallyport.packs.tours.vocabulary import WORDS

_COLOUR = re.compile(VOCABULARY.pattern("colours"))


def marked_rows(listing: Listing, remarks: list[Cell]) -> dict[Row, Problem]:
    rows = [row for row in listing.rows if not row.is_hidden]
    apart = dict(_set_apart(listing, rows))
    lines = (*listing.titles, *listing.headings, *listing.notes, *remarks)
    found = {}
    if apart and (legend := next((one for one in lines if _is_a_legend(one, listing)), None)):
        sentence = f'"{legend.shown}" may give the colours a meaning. Check what is on sale.'
        found = dict.fromkeys(rows, doubt_at(legend, "unexplained_colour", "departures", sentence))
    for row, cell in apart.items():
        if not _is_off(listing, row):
            sentence = f'"{cell.shown}" is set apart by its colour. Check that it is on sale.'
            found[row] = doubt_at(cell, "unexplained_colour", "departures", sentence)
    for row in rows:
        for comment in _comments(listing, row):
            sentence = f'a comment says "{comment.shown}". Check it.'
            found[row] = doubt_at(comment, "unplaced_comment", "departures", sentence)
    return found


def _set_apart(listing: Listing, rows: list[Row]) -> Iterator[tuple[Row, Cell]]:
    at, marks = listing.columns.at, listing.looks
    worded = {at[name] for name in (*AVAILABILITY, "notes") if name in at}
    counts = _ways_to_count(listing, rows)
    for column in sorted({column for row in rows for column in row.cells} | worded):
        # A word in a colour of its own says what the colour means.
        own = [
            (row, ColouredCell(marks.get((row.number, column)), column in row.cells, counts[row]))
            for row in rows
            if not (column in row.cells and (column in worded or row.cells[column].struck))
            if column not in row.cells or row.cells[column].row == row.number
        ]
        apart = set_apart([cell for _, cell in own], lists_dates=column == at.get("start"))
        explained = _explained(listing, own)
        for row, cell in (own[index] for index in apart):
            if cell.colours not in explained:
                yield row, row.cells.get(column) or next(iter(row.cells.values()))
    for row in rows:
        shown = [marks.get((row.number, column)) for column in row.cells if column not in worded]
        if shown and all(mark and (is_red(mark.fill) or is_red(mark.ink)) for mark in shown):
            yield row, next(iter(row.cells.values()))


def _explained(listing: Listing, cells: list[tuple[Row, ColouredCell]]) -> set[tuple[str, str]]:
    """The colours that go with one status or remark, which no row of another colour has."""
    explained = set()
    for name in ("status", "notes"):
        column = listing.columns.at.get(name, 0)
        pairs = {
            (cell.colours, fold(row.cells[column].text) if column in row.cells else "")
            for row, cell in cells
        }
        by_colour, by_word = (Counter(pair[side] for pair in pairs) for side in (0, 1))
        explained |= {
            colours
            for colours, word in pairs
            if word and by_colour[colours] == by_word[word] == 1
            if name == "status" or not any(map(is_red, colours))
        }
    return explained


def _ways_to_count(listing: Listing, rows: list[Row]) -> dict[Row, tuple[int, ...]]:
    """Bands alternate by the sheet's rows, by records, within each section, or by tours."""
    column = listing.columns.at.get("title", 0)
    titles = (row.cells[column].text if column in row.cells else "" for row in rows)
    carried: Iterator[str] = accumulate(titles, lambda above, own: own or above)
    tours = [number for number, (_, own) in enumerate(groupby(carried)) for _ in own]
    within = [
        n for _, own in groupby(rows, lambda row: id(row.headings)) for n, _ in enumerate(own)
    ]
    return {row: (row.number, n, within[n], tours[n]) for n, row in enumerate(rows)}


def _is_off(listing: Listing, row: Row) -> bool:
    cells = {name: row.cells[at] for name, at in listing.columns.at.items() if at in row.cells}
    is_said = any(
        is_sold_out(cells[n].folded) for n in (*AVAILABILITY, "price", "notes") if n in cells
    )
    is_full = "available" in cells and cells["available"].text == "0"
    return is_said or is_full or any(cells[n].struck for n in ("title", "start") if n in cells)


def _is_a_legend(line: Cell, listing: Listing) -> bool:
    """It names a colour, or stands beside a patch of one."""
    patch = listing.looks.get((line.row or 0, (line.column or 1) - 1))
    is_own = line.sheet == listing.sheet_name.sheet
    return bool(
        (_COLOUR.search(line.folded) and not line.text.istitle())
        or (is_own and patch and patch.fill)
    )


def _comments(listing: Listing, row: Row) -> Iterator[Cell]:
    """Those that speak of being sold out, or of an amount."""
    for column in listing.headers:
        if (mark := listing.looks.get((row.number, column))) and mark.comment:
            name = listing.sheet_name
            cell = Cell(mark.comment, 0, name.file, name.sheet, row.number, column)
            said = remarks_in([cell])
            if said.amounts or WORDS.has("sold_out", cell.folded):
                yield cell
