"""The rows of spreadsheets as records, checked as the line checks a dataset."""

from __future__ import annotations

import gc
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date

import polars as pl

from tallyport.adapters.readers.books.stored import load_book
from tallyport.core.evidence import Evidence
from tallyport.core.layouts import TableLayout
from tallyport.core.pack import Pack
from tallyport.core.printable import show_value
from tallyport.core.problems import Kind, Problem
from tallyport.core.settings import settings_from
from tallyport.library.records import Record
from tallyport.tables.checks import find_faults
from tallyport.tables.dataset_problems import problems_of
from tallyport.tables.findings import AT, PART, TEXT, Finding, placed_problem
from tallyport.tables.outputs import cell_of, extras_of
from tallyport.tables.parts import Part, assemble
from tallyport.tables.printed.evidence import with_its_spot
from tallyport.tables.printed.spots import BOX, PAGE
from tallyport.tables.reading import Background, read_table
from tallyport.tables.rules import Snapshot, rules_of

_Row = tuple[int, int]


def table_records(
    books: Sequence[tuple[str, bytes]],
    *,
    pack: Pack,
    country: str | None,
    as_of: date | None,
    layouts: Sequence[TableLayout],
) -> list[Record]:
    datasets = read_datasets(books, pack=pack, country=country, as_of=as_of, layouts=layouts)
    with _no_collecting():
        return [record for parts in datasets for record in dataset_records(parts, pack)]


@contextmanager
def _no_collecting() -> Iterator[None]:
    """Millions of objects are made and none is garbage, yet Python would search them many times."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def read_datasets(
    books: Sequence[tuple[str, bytes]],
    *,
    pack: Pack,
    country: str | None,
    as_of: date | None,
    layouts: Sequence[TableLayout],
) -> list[list[Part]]:
    known, schema = Background(country=country, as_of=as_of, layouts=layouts), pack.schema
    datasets: dict[object, list[Part]] = defaultdict(list)
    for number, (name, book) in enumerate(books):
        if draft := read_table(load_book(book), rules_of(pack), known):
            slot = draft.summary.as_of if schema.key else number
            datasets[slot].append(Part(name, 0, draft.summary, draft.rows))
    return list(datasets.values())


def dataset_records(
    parts: list[Part], pack: Pack, *, previous: Snapshot | None = None
) -> Iterator[Record]:
    schema = pack.schema
    assembled = assemble(parts, schema)
    findings = find_faults(
        assembled, rules_of(pack), previous=previous, settings=settings_from(schema.settings, {})
    )
    rows = assembled.snapshot.rows
    if rows.is_empty():
        # A side file alone: its own rows are all that can carry its problem.
        rows = pl.concat((p.numbered(n) for n, p in enumerate(parts)), how="diagonal_relaxed")
    of_table = problems_of(parts, findings)
    holding = [problem for problem in of_table if problem.kind is not Kind.WARNING]
    general = [p for p in of_table if p.kind is Kind.WARNING and p.place is None]
    own = _problems_by_row(findings, parts)
    cells = {name: _cells(name, rows, parts) for name in schema.fields if rows[name].count()}
    others = extras_of(rows)
    extras = {
        header: rows.select(column).to_series().to_list() for header, column in others.items()
    }
    places = rows.select(PART, AT).iter_rows()
    for at, (values, place) in enumerate(
        zip(rows.select(*schema.fields).iter_rows(named=True), places, strict=True)
    ):
        found = own.get(place, [])
        problems = [problem for problem in found if problem.kind is not Kind.WARNING]
        causes = {(problem.code, problem.field) for problem in problems}
        yield Record(
            files=(parts[place[0]].name,),
            values=values,
            evidence={n: [cells[n][at]] for n, value in values.items() if value is not None},
            proofs={},
            problems=problems + [p for p in holding if (p.code, p.field) not in causes],
            warnings=[problem for problem in found if problem.kind is Kind.WARNING] + general,
            extra={header: texts[at] for header, texts in extras.items()},
            as_of=assembled.snapshot.as_of,
            currency=assembled.snapshot.currency,
        )


def _cells(name: str | None, rows: pl.DataFrame, parts: list[Part]) -> list[Evidence]:
    """The text is the value in its plain form, or what the cell says where it was not read."""
    texts = [rows[c].to_list() for c in (f"{TEXT}{name}", name) if c and c in rows.columns]
    places = rows.with_columns(**{f"_{k}": e for k, e in cell_of(name, rows, parts).items()})
    shown = [""] * len(rows)
    for column in reversed(texts):
        shown = [
            old if new is None else show_value(new) for old, new in zip(shown, column, strict=True)
        ]
    at = (places[part].to_list() for part in ("_file", "_sheet", "_row", "_column"))
    cells = [
        Evidence(text, file, sheet=sheet, row=row, column=column)
        for text, file, sheet, row, column in zip(shown, *at, strict=True)
    ]
    spots = rows.select(pl.selectors.starts_with(PAGE, BOX))
    if not spots.width:
        return cells
    spotted = zip(cells, spots.iter_rows(named=True), strict=True)
    return [with_its_spot(cell, row, name or "") for cell, row in spotted]


def _problems_by_row(findings: list[Finding], parts: list[Part]) -> dict[_Row, list[Problem]]:
    by_row: dict[_Row, list[Problem]] = defaultdict(list)
    for found in findings:
        if found.rows is None:
            continue
        sentence, places = found.general or found.sentence, found.rows.select(PART, AT).rows()
        for place, cell in zip(places, _cells(found.field, found.rows, parts), strict=True):
            by_row[place].append(
                placed_problem(found.code, found.field, sentence, found.kind, at=cell)
            )
    return by_row
