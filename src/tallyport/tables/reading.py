"""From a book to a draft: find the table, map it, settle its formats, and convert it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

import numpy as np
import polars as pl

from tallyport.core.errors import UsageError
from tallyport.core.headers import MONTH_HEADER
from tallyport.core.layouts import Rulings, TableLayout
from tallyport.core.plain import dump_problem
from tallyport.core.problems import Problem
from tallyport.core.table_summary import TableSummary
from tallyport.tables.book import Book
from tallyport.tables.carrying import carry_down, group_headings, share_within_groups
from tallyport.tables.conventions import Conventions, settle_conventions
from tallyport.tables.conversion import Converter, rows_at, type_of
from tallyport.tables.currency import settle_currency
from tallyport.tables.draft import TableDraft
from tallyport.tables.finding.whole import Found, find_whole
from tallyport.tables.findings import AT, EXTRA, PERSON, TEXT
from tallyport.tables.mapping.decide import Mapped, map_columns, matching_layout
from tallyport.tables.mapping.naming import shown_mapping
from tallyport.tables.mapping.scores import PROPOSED, SURE, Scorer
from tallyport.tables.mapping.words import map_words
from tallyport.tables.position import settle_as_of
from tallyport.tables.rules import TableRules
from tallyport.tables.structure_problems import (
    signature,
    structure_problems,
    total_problem,
    wrong_totals,
)
from tallyport.tables.table import Table, merge_skipped

_MOST_TOTALS_LISTED = 2000


@dataclass(frozen=True, slots=True)
class Background:
    """What is known besides the file."""

    country: str | None = None
    as_of: date | None = None
    as_of_by_rule: date | None = None
    layouts: Sequence[TableLayout] = ()
    """The partner's, newest first."""
    rulings: Rulings = field(default_factory=Rulings)


def read_table(book: Book, rules: TableRules, known: Background) -> TableDraft | None:
    """None when the book holds no table that could be the pack's."""
    schema, rulings = rules.schema, known.rulings
    found, layout = _find(book, rules, known)
    if found is None:
        return None
    table = _without_skipped_rows(found.table, book, rulings)
    scorer = Scorer(table, rules, found.legend)
    mapped = map_columns(table, scorer, layout=layout, rulings=rulings)
    if not (layout or rulings.columns or _is_of_this_pack(mapped, scorer)):
        return None
    for name in {*rulings.values, *(cell.field for cell in rulings.cells)} - mapped.columns.keys():
        if name not in rulings.columns:
            raise UsageError(
                f"{name} has no column of its own in this table, so no value to correct."
            )
    words = map_words(mapped, scorer, layout=layout, rulings=rulings)
    conventions = settle_conventions(
        table, mapped.columns, schema, layout=layout, rulings=rulings, country=known.country
    )
    converter = Converter(
        rules, conventions, words.choices, rulings, table.rows, book.sheet_names, known.country
    )
    rows, positions, headings = _typed_rows(table, mapped, converter)
    rows, derived = rules.derive(rows)
    rows, positions = _with_every_field(rows, positions, rules)
    skipped = merge_skipped([table.skipped, {"group heading": table.rows[headings]}])
    skipped = {reason: places for reason, places in skipped.items() if len(places)}

    as_of, about_date = _as_of(table, rules, known, conventions)
    money = [c for name, c in mapped.columns.items() if schema.mappable[name].type == "money"]
    currency, about_currency = settle_currency(
        table, money, rules.vocabulary, told=rulings.currency, country=known.country
    )
    totals, each_total = _total_problems(table, mapped, converter)
    problems = [
        *mapped.problems,
        *words.problems,
        *conventions.problems,
        *derived,
        *about_date,
        *about_currency,
        *totals,
        *structure_problems(found, book, layout),
    ]
    headers = {name: column.name for name, column in mapped.columns.items()}
    wrong = {problem.field for problem in totals}
    summary = TableSummary(
        sheets=book.sheet_names,
        rows=len(rows),
        skipped={reason: len(places) for reason, places in skipped.items()},
        mapping=shown_mapping(headers, schema),
        samples={profile.name: profile.column.samples() for profile in scorer.profiles},
        positions=positions,
        layout=_learnt(found, headers, converter, layout),
        is_side=mapped.is_side,
        as_of=as_of,
        currency=currency if money else None,
        reconciled=[
            name
            for name, header in headers.items()
            if header in table.reconciled and name in conventions.marks and name not in wrong
        ],
        problems=list(map(dump_problem, problems)),
        wrong_totals=list(map(dump_problem, each_total)),
    )
    return TableDraft(rows, _account(skipped), summary)


def _find(
    book: Book, rules: TableRules, known: Background
) -> tuple[Found | None, TableLayout | None]:
    schema, rulings = rules.schema, known.rulings
    required = [name for name, spec in schema.fields.items() if spec.required] or [*schema.fields]
    types = {spec.type for spec in schema.fields.values()}

    def relevance(table: Table) -> int:
        own = [name for name in required if not schema.is_shared(name)]
        stored = [[layout.fields.get(name, "") for name in own] for layout in known.layouts]
        if any(all(map(table.column, headers)) for headers in stored) or table.column(MONTH_HEADER):
            return len(own) + 1
        return sum(any(rules.wording.score(name, c) >= SURE for c in table.columns) for name in own)

    def look(sheet: str | None, header_row: int | None) -> tuple[Found | None, TableLayout | None]:
        found = find_whole(
            book,
            rules.vocabulary,
            relevance=relevance,
            months="date" in types and bool(types & {"money", "decimal", "integer"}),
            sheet=sheet,
            header_row=header_row,
        )
        return found, matching_layout(found.table, known.layouts) if found else None

    if not (rulings.sheet or rulings.header_row):
        # Where a person once had to point at the table, it is looked for there first.
        for earlier in known.layouts:
            if (earlier.sheet or earlier.header_row) and earlier.sheet in (None, *book.sheet_names):
                found, layout = look(earlier.sheet, earlier.header_row)
                if layout is earlier:
                    return found, layout
    return look(rulings.sheet, rulings.header_row)


def _without_skipped_rows(table: Table, book: Book, rulings: Rulings) -> Table:
    for cell in (*rulings.cells, *rulings.skipped_rows):
        at = rows_at(table.rows, book.sheet_names, cell.sheet, cell.row)
        if len(np.unique(table.rows[at])) > 1:
            raise UsageError(f"Several sheets have a row {cell.row}. Write SHEET!{cell.row}.")
        if not at.any() and not (rulings.sheet or rulings.header_row):
            raise UsageError(f"Row {cell.row} is no record of this table.")
    dropped = np.zeros(len(table), bool)
    for cell in rulings.skipped_rows:
        dropped |= rows_at(table.rows, book.sheet_names, cell.sheet, cell.row)
    if dropped.all():
        raise UsageError("That would skip every row. Reject the file instead.")
    return table.without(dropped, "skipped by a person")


def _is_of_this_pack(mapped: Mapped, scorer: Scorer) -> bool:
    required = [name for name, spec in scorer.schema.fields.items() if spec.required]
    named = [scorer.named(name, p) >= PROPOSED for name, p in mapped.picked.fields.items()]
    return sum(named) >= 2 or (bool(named) and all(name in mapped.columns for name in required))


def _typed_rows(
    table: Table, mapped: Mapped, converter: Converter
) -> tuple[pl.DataFrame, dict[str, int], np.ndarray]:
    rules = converter.rules
    columns = carry_down(table, mapped.columns, rules.schema, rules.vocabulary)
    series, positions = {AT: pl.Series(table.rows)}, {}
    for name, column in columns.items():
        series |= converter.convert(name, column)
        if isinstance(column.places, int):
            positions[name] = column.places
        else:
            series[f"{AT}.{name}"] = pl.Series(column.places)
    for column in table.columns:
        is_kept = (column.is_tabular or column.is_banner) and not column.is_empty
        if is_kept and column not in (mapped.columns.get(name) for name in rules.schema.fields):
            texts = column.texts.values.gather(column.distinct).replace("", None)
            series[EXTRA + column.name] = texts.gather(column.positions)
    rows = share_within_groups(pl.DataFrame(series), rules.schema, positions)
    for name in converter.conventions.stamps:
        rows = converter.with_day(name, columns[name], rows)
    headings = group_headings(table, mapped.columns, columns, rules.schema)
    return rows.filter(~headings) if headings.any() else rows, positions, headings


def _with_every_field(
    rows: pl.DataFrame, positions: dict[str, int], rules: TableRules
) -> tuple[pl.DataFrame, dict[str, int]]:
    """A helper hands its place, and what could not be read, to the field that it serves."""
    schema = rules.schema
    served = {spec.day_from: name for name, spec in schema.fields.items() if spec.day_from}
    for name, helper in schema.helpers.items():
        if target := helper.stands_for:
            rows = rows.rename({f"{AT}.{name}": f"{AT}.{target}"}, strict=False)
            positions |= {target: positions[name]} if name in positions else {}
        if (target := target or served.get(name, "")) and TEXT + name in rows:
            own = [pl.col(TEXT + target)] * (TEXT + target in rows)
            rows = rows.with_columns(pl.coalesce(*own, TEXT + name).alias(TEXT + target))
        rows = rows.drop(name, f"{AT}.{name}", TEXT + name, PERSON + name, strict=False)
    empty = {n: pl.lit(None, type_of(spec)) for n, spec in schema.fields.items() if n not in rows}
    rows = rows.with_columns(**empty).select(*schema.fields, pl.exclude(*schema.fields))
    return rows, {name: at for name, at in positions.items() if name in schema.fields}


def _as_of(
    table: Table, rules: TableRules, known: Background, conventions: Conventions
) -> tuple[date | None, list[Problem]]:
    if not rules.schema.dated:
        return known.rulings.as_of or known.as_of, []
    doubted = {problem.field for problem in conventions.problems}
    orders = {o for n, o in conventions.orders.items() if n in conventions.lasting - doubted}
    return settle_as_of(
        table,
        rules.vocabulary,
        told=known.rulings.as_of,
        given=known.as_of,
        by_rule=known.as_of_by_rule,
        order=orders.pop() if len(orders) == 1 else None,
    )


def _total_problems(
    table: Table, mapped: Mapped, converter: Converter
) -> tuple[list[Problem], list[Problem]]:
    """One for each field, and one for each total."""
    grouped, each = [], []
    for name, found in wrong_totals(table, mapped.columns, converter.rules.schema).items():
        mark = converter.conventions.marks.get(name or "", ".")
        mark = mark if name in converter.conventions.lasting else "."
        grouped.append(total_problem(name, found[0], converter.sheets, mark=mark, count=len(found)))
        for mismatch in found[:_MOST_TOTALS_LISTED]:
            each.append(total_problem(name, mismatch, converter.sheets, mark=mark))
    return grouped, each


def _learnt(
    found: Found, headers: dict[str, str], converter: Converter, before: TableLayout | None
) -> TableLayout:
    before = before or TableLayout(columns=[], fields={})
    conventions, rulings = converter.conventions, converter.rulings
    return TableLayout(
        columns=[column.name for column in found.table.columns],
        fields=dict(sorted(headers.items())),
        values={
            name: before.values.get(name, {}) | dict(words)
            for name, words in converter.words.items()
        },
        marks=before.marks
        | {n: m for n, m in conventions.marks.items() if n in conventions.lasting},
        orders=before.orders
        | {n: o for n, o in conventions.orders.items() if n in conventions.lasting},
        unused_tables=sorted({*before.unused_tables, *map(signature, found.unused)}),
        header_row=rulings.header_row or before.header_row,
        sheet=rulings.sheet or before.sheet,
    )


def _account(skipped: dict[str, np.ndarray]) -> pl.DataFrame:
    schema = {AT: pl.Int64, "reason": pl.String}
    parts = [pl.DataFrame({AT: at, "reason": reason}, schema) for reason, at in skipped.items()]
    return pl.concat([pl.DataFrame(schema=schema), *parts]).sort(AT)
