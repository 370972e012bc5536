"""Rows that the table engine set aside for their few figures, though they are tours."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from tallyport.packs.tours.lengths import find_lengths
from tallyport.packs.tours.sheets.cell import Cell
from tallyport.packs.tours.sheets.columns import Columns
from tallyport.packs.tours.sheets.remarks import marks_in
from tallyport.packs.tours.sheets.vocabulary import VOCABULARY
from tallyport.packs.tours.vocabulary import CONTACT, WORDS
from tallyport.tables.book import Places, unpack
from tallyport.tables.finding.pairs import opens_with_label
from tallyport.tables.table import Table

CellsOf = Callable[[int], dict[int, Cell]]
_MAY_BE_RECORDS = ("heading", "banner", "note", "statistic", "empty group", "total")
_LONGEST_NAME, _LONGEST_VALUE = 80, 25


def rows_of(places: Places) -> list[int]:
    """From 0."""
    rows: list[int] = (unpack(places)[1] - 1).tolist()
    return rows


def rows_in_header(table: Table, cells_of: CellsOf) -> list[int]:
    """A first tour that is "on request" has no figures, and looks like more of the header."""
    top, *lower = rows_of(table.skipped["header"]) if "header" in table.skipped else [0]
    names = [at for at, cell in cells_of(top).items() if VOCABULARY.knows(cell.text)]

    def is_a_tour(row: int) -> bool:
        own = [cell.text for at, cell in cells_of(row).items() if at in names[:2]]
        return len(own) > 1 and not any(map(VOCABULARY.knows, own))

    return list(filter(is_a_tour, lower))


def rows_in_body(table: Table, columns: Columns, cells_of: CellsOf) -> Iterator[int]:
    title, start, price = (columns.at.get(name) for name in ("title", "start", "price"))
    aside = {
        row: why
        for why in _MAY_BE_RECORDS
        if why in table.skipped
        for row in rows_of(table.skipped[why])
    }
    records = set(rows_of(table.rows))
    # Headings part a table from its top. Where none does, a name alone is an incomplete tour.
    has_sections = min(aside, default=0) < min(records) or "page header" in table.skipped
    for row, why in sorted(aside.items()):
        cells = cells_of(row)
        first = next(iter(cells.values()), None)
        if not first or VOCABULARY.is_only_total(first.text) or first.text.endswith(":"):
            continue
        if len(cells) > 1:
            is_record = not (why == "banner" and opens_with_label(first.text))
            is_record |= title in cells and (start in cells or price in cells)
        elif title in cells:
            below = cells_of(row + 1)
            is_opener = bool(below) and title not in below and len(first.text) < _LONGEST_NAME
            is_timed = any(one.is_pair for one in find_lengths(first.line, first.folded))
            is_listed = row - 1 in records and not has_sections
            is_record = is_opener or (_is_a_name(first) and (is_timed or is_listed))
        else:
            is_record = first.column in (start, price) and len(first.text) < _LONGEST_VALUE
            is_record &= min(cells) > min(columns.at.values()) or first.text[0].isdigit()
        if is_record:
            records.add(row)
            yield row


def _is_a_name(cell: Cell) -> bool:
    is_remark = WORDS.has("price", cell.folded) and len(cell.text.split()) > 3
    is_sentence = len(cell.text.split()) > 8 or cell.text.endswith(".") or cell.text[0] in "*("
    is_other = ":" in cell.text or marks_in(cell) or CONTACT.search(cell.folded)
    return any(map(str.isalpha, cell.text)) and not (is_remark or is_sentence or is_other)
