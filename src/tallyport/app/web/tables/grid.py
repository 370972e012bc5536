"""One page of a sheet as it is in the file, marked with how it is read."""

from __future__ import annotations

from dataclasses import dataclass, field

import polars as pl

from tallyport.app.reports.table_trial import Trial
from tallyport.app.web.tables.causes import group_key, own_rows
from tallyport.core.headers import MONTH_HEADER, column_letters, is_tabular
from tallyport.core.problems import Kind
from tallyport.core.schema import Schema
from tallyport.tables.book import Book, place_of, unpack
from tallyport.tables.draft import TableDraft
from tallyport.tables.exclusions import matching
from tallyport.tables.findings import AT

PAGE_ROWS, MOST_COLUMNS, _LONGEST_TEXT = 50, 200, 200


@dataclass(slots=True)
class Row:
    number: int
    texts: list[str]
    reason: str = ""
    """Why it is no record."""
    is_record: bool = False
    key: str = ""
    marks: dict[int, str] = field(default_factory=dict)
    """By column, from 0."""
    corrections: dict[int, str] = field(default_factory=dict)

    @property
    def is_one_line(self) -> bool:
        """A title or a note, which runs across the columns as it does in a spreadsheet."""
        return bool(self.reason and self.texts) and not (any(self.texts[1:]) or self.marks)

    @property
    def cells(self) -> list[tuple[str, str, str | None]]:
        return [
            (text, self.marks.get(at, ""), self.corrections.get(at))
            for at, text in enumerate(self.texts)
        ]


@dataclass(frozen=True, slots=True)
class Grid:
    position: int
    name: str
    columns: list[tuple[str, str, str]]
    """Each one's letters, field and, where the page has no header row, its header."""
    rows: list[Row]
    height: int
    width: int


def grid_page(book: Book, trial: Trial, schema: Schema, *, position: int, row: int) -> Grid:
    """The page that has this row."""
    sheet = book.sheets[position]
    height, width = sheet.cells.shape
    top = page_start(row, height) - 1
    codes = sheet.cells[top : top + PAGE_ROWS, :MOST_COLUMNS]
    texts = book.values.gather(codes.ravel()).str.slice(0, _LONGEST_TEXT).to_list()
    shown = codes.shape[1]
    rows = {
        top + at + 1: Row(top + at + 1, texts[at * shown : (at + 1) * shown])
        for at in range(len(codes))
    }
    fields: dict[int, str] = {}
    if trial.draft:
        fields = _fields_by_column(trial.draft, position)
        first, end = (int(place_of(position, at)) for at in (top, top + len(codes)))
        on_page = pl.col(AT).is_between(first, end, closed="left")
        _mark_roles(rows, trial, schema, on_page)
        _mark_faults(rows, trial, fields, on_page, sheet=sheet.name)
        for cell in trial.rulings.cells:
            if cell.sheet in (None, sheet.name) and cell.row in rows:
                columns = (at for at, name in fields.items() if name == cell.field)
                rows[cell.row].corrections |= dict.fromkeys(columns, cell.value)
    headers = _headers(book, trial.draft, position, above=top) if trial.draft else []
    headings = [
        (column_letters(at + 1), fields.get(at, ""), headers[at] if headers else "")
        for at in range(shown)
    ]
    return Grid(position, sheet.name, headings, list(rows.values()), height, width)


def page_start(row: int, count: int) -> int:
    return max(0, min(row, count) - 1) // PAGE_ROWS * PAGE_ROWS + 1


def header_row(draft: TableDraft) -> tuple[int, int]:
    """The sheet's position and the row of the header over the first record."""
    first = int(draft.rows[AT][0]) if len(draft.rows) else 0
    above = draft.skipped.filter(pl.col("reason") == "header", pl.col(AT) < first)[AT]
    sheet, row, _ = unpack(above[-1] if len(above) else first)
    return sheet, row


def _headers(book: Book, draft: TableDraft, position: int, *, above: int) -> list[str]:
    earlier = pl.col(AT).is_between(int(place_of(position, 0)), int(place_of(position, above)) - 1)
    places = draft.skipped.filter(earlier, pl.col("reason") == "header")[AT]
    if places.is_empty():
        return []
    codes = book.sheets[position].cells[unpack(places[-1])[1] - 1, :MOST_COLUMNS]
    return book.values.gather(codes).str.slice(0, _LONGEST_TEXT).to_list()


def _fields_by_column(draft: TableDraft, position: int) -> dict[int, str]:
    """Sheets that are stacked or joined may each have a field in another column."""
    fields: dict[int, str] = {}
    has_records = (unpack(draft.rows[AT])[0] == position).any()
    for name, header in draft.summary.mapping.items():
        if not header or not is_tabular(header) or header.startswith(MONTH_HEADER):
            continue
        if f"{AT}.{name}" in draft.rows:
            sheets, _, columns = unpack(draft.rows[f"{AT}.{name}"].drop_nulls())
            fields |= dict.fromkeys((columns.filter(sheets == position) - 1).unique(), name)
        elif has_records and name in draft.summary.positions:
            fields[draft.summary.positions[name]] = name
    return fields


def _mark_roles(rows: dict[int, Row], trial: Trial, schema: Schema, on_page: pl.Expr) -> None:
    assert trial.draft
    for place, reason in trial.draft.skipped.filter(on_page).select(AT, "reason").rows():
        rows[unpack(place)[1]].reason = reason
    key = group_key(schema) if schema.group else None
    records = trial.draft.rows.filter(on_page).select(
        AT,
        key=pl.lit("") if key is None else key,
        excluded=pl.any_horizontal(pl.lit(False), *(matching(e["key"]) for e in trial.exclusions)),
    )
    for place, written, is_excluded in records.rows():
        row = rows[unpack(place)[1]]
        row.is_record, row.key = not is_excluded, written or ""
        row.reason = "excluded" if is_excluded else ""


def _mark_faults(
    rows: dict[int, Row], trial: Trial, fields: dict[int, str], on_page: pl.Expr, *, sheet: str
) -> None:
    for fault in trial.faults:
        problem, faulty = fault.problem, own_rows(fault, trial)
        mark = "is-bad" if problem.kind is not Kind.WARNING and not fault.accepted else "is-warn"
        numbers, columns = [], [at for at, name in fields.items() if name == problem.field]
        if faulty is not None:
            numbers = [unpack(place)[1] for place in faulty.filter(on_page)[AT]]
        elif len(trial.parts) == 1 and (at := problem.place) and at.sheet == sheet:
            numbers, columns = [at.row] * (at.row in rows), [(at.column or 1) - 1]
        for number in numbers:
            marks = rows[number].marks
            marks |= {at: mark for at in columns or fields if marks.get(at) != "is-bad"}
