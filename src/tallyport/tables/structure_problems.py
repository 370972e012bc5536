"""What is wrong or odd in a file's structure: totals, joins, and what was left out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from tallyport.core.headers import name_key
from tallyport.core.layouts import Mark, TableLayout
from tallyport.core.problems import Kind, Problem
from tallyport.core.schema import Schema
from tallyport.tables.book import Book, Places, unpack
from tallyport.tables.finding.whole import Found
from tallyport.tables.findings import cell_evidence, placed_problem
from tallyport.tables.table import Column, Mismatch, Table


def signature(table: Table) -> str:
    return " | ".join(column.name for column in table.own_columns)[:300]


def wrong_totals(
    table: Table, columns: Mapping[str, Column], schema: Schema
) -> dict[str | None, list[Mismatch]]:
    """By field. A value that a group shares is repeated on its rows, so its sum means nothing."""
    summed = {
        name_key(column.name): name
        for name, column in columns.items()
        if schema.mappable[name].type in ("money", "decimal") and not schema.is_shared(name)
    }
    found: dict[str | None, list[Mismatch]] = {}
    for mismatch in table.mismatches:
        if mismatch.column is None or name_key(mismatch.column) in summed:
            field = summed.get(name_key(mismatch.column or ""))
            found.setdefault(field, []).append(mismatch)
    return found


def total_problem(
    field: str | None, mismatch: Mismatch, sheets: list[str], *, mark: Mark, count: int = 1
) -> Problem:
    summed = f"{mismatch.summed:,.2f}"
    summed = summed.translate(str.maketrans(".,", ",.")) if mark == "," else summed
    cause = "missing" if abs(mismatch.summed) < abs(mismatch.size) else "repeated or added by hand"
    sentence = (
        f"the printed total is {mismatch.printed} but the rows add up to {summed}. "
        f"Rows may be {cause}; ask for the file again."
    )
    at = cell_evidence(mismatch.place, sheets, text=mismatch.printed)
    return placed_problem("total_mismatch", field, sentence, Kind.CONFLICT, at=at, count=count)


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
    skipped = found.table.skipped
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
