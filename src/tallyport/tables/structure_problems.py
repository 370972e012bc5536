"""What is wrong or odd in a file's structure: joins, damaged rows, and what was left out."""

from __future__ import annotations

from collections.abc import Iterator

from tallyport.core.layouts import TableLayout
from tallyport.core.problems import Kind, Problem
from tallyport.tables.book import Book, Places, unpack
from tallyport.tables.finding.suspects import cut_off, lookalikes, overflowing, repeated_sheets
from tallyport.tables.finding.whole import Found
from tallyport.tables.findings import cell_evidence, placed_problem
from tallyport.tables.table import Table

_SUSPECTS = [
    (
        "looks_like_a_record",
        lookalikes,
        Kind.DOUBT,
        "this looks like a record, but stands under no header and was left out. "
        "Confirm that, or ask for the file again.",
    ),
    (
        "cut_off",
        cut_off,
        Kind.CONFLICT,
        "the file stops in the middle of this row, so it was probably cut short. Ask for it again.",
    ),
    (
        "extra_cells",
        overflowing,
        Kind.DOUBT,
        "it has more cells than the header, so a separator may have split a value. "
        "Confirm its values, or ask for the file again.",
    ),
    (
        "sheet_repeats",
        repeated_sheets,
        Kind.CONFLICT,
        "it repeats a row of an earlier sheet, as most of this sheet does, so both would count. "
        "Ask for the file without the copy.",
    ),
]


def signature(table: Table) -> str:
    return " | ".join(column.name for column in table.own_columns)[:300]


def structure_problems(found: Found, book: Book, layout: TableLayout | None) -> Iterator[Problem]:
    def at(code: str, places: Places, sentence: str, kind: Kind) -> Problem:
        first = cell_evidence(int(places[0]), book.sheet_names)
        return placed_problem(code, None, sentence, kind, at=first, count=len(places))

    for places in found.unjoined:
        sentence = "the other sheet has no row for it, so its values there are unknown."
        yield at("not_joined", places, f"{sentence} Ask for the file again.", Kind.CONFLICT)
    for places in found.joined_twice:
        sentence = "an earlier row has the same key, and only that one was used."
        yield at("joined_twice", places, f"{sentence} Ask which is right.", Kind.CONFLICT)
    for table in found.unused:
        if not layout or signature(table) not in layout.unused_tables:
            sentence = (
                f"another table ({signature(table)[:120]}) was not used. "
                "Confirm that none of its rows belongs with the others."
            )
            yield at("table_not_used", table.rows, sentence, Kind.DOUBT)
    for code, find, kind, sentence in _SUSPECTS:
        if len(places := find(found.table, book)):
            yield at(code, places, sentence, kind)
    skipped = found.table.skipped
    if "empty group" in skipped:
        sentence = "this banner has no rows under it, so it counts nowhere."
        yield at("empty_group", skipped["empty group"], sentence, Kind.WARNING)
    if "matches no row" in skipped:
        sentence = "the main table has no row for it, so it counts nowhere."
        yield at("matches_no_row", skipped["matches no row"], sentence, Kind.WARNING)
    if len(skipped.get("hidden sheet", [])):
        names = {book.sheets[position].name for position in unpack(skipped["hidden sheet"])[0]}
        message = f"Hidden sheets were not read: {', '.join(sorted(names))}."
        yield Problem("hidden_sheets", None, message, Kind.WARNING)
    if book.hidden_rows:
        message = f"{book.hidden_rows:,} hidden or filtered rows were read like the others."
        yield Problem("hidden_rows", None, message, Kind.WARNING)
