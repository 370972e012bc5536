"""From a book to a draft: find the table, map it, settle its formats, and convert it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

import numpy as np
import polars as pl

from tallyport.core.errors import UsageError
from tallyport.core.layouts import Rulings, TableLayout
from tallyport.core.plain import dump_problem
from tallyport.core.problems import Problem
from tallyport.core.table_summary import TableSummary
from tallyport.tables.book import Book
from tallyport.tables.conventions import Conventions, settle_conventions
from tallyport.tables.conversion import Converter
from tallyport.tables.currency import settle_currency
from tallyport.tables.draft import TableDraft
from tallyport.tables.finding.whole import Found
from tallyport.tables.findings import AT
from tallyport.tables.locating import locate, without_skipped_rows
from tallyport.tables.mapping.decide import Mapped, map_columns
from tallyport.tables.mapping.naming import shown_mapping
from tallyport.tables.mapping.scores import PROPOSED, Scorer
from tallyport.tables.mapping.words import map_words
from tallyport.tables.position import settle_as_of
from tallyport.tables.printed.evidence import is_scanned, printing_problems, with_spots
from tallyport.tables.rules import TableRules
from tallyport.tables.structure_problems import signature, structure_problems
from tallyport.tables.table import Table, merge_skipped
from tallyport.tables.total_problems import total_problems
from tallyport.tables.typed_rows import typed_rows, with_every_field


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
    found, layout = locate(book, rules, layouts=known.layouts, rulings=rulings)
    if found is None:
        return None
    table = without_skipped_rows(found.table, book, rulings)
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
        table, mapped.columns, rules, layout=layout, rulings=rulings, country=known.country
    )
    converter = Converter(
        rules, conventions, words.choices, rulings, table.rows, book.sheet_names, known.country
    )
    rows, positions, headings = typed_rows(table, mapped, converter)
    rows, derived = rules.derive(rows)
    rows, positions = with_every_field(rows, positions, rules)
    rows = with_spots(rows, book, positions, schema.fields)
    skipped = merge_skipped([table.skipped, {"group heading": table.rows[headings]}])
    skipped = {reason: places for reason, places in skipped.items() if len(places)}

    as_of, about_date = _as_of(table, rules, known, conventions)
    money = [c for name, c in mapped.columns.items() if schema.mappable[name].type == "money"]
    currency, about_currency = settle_currency(
        table, money, rules.vocabulary, told=rulings.currency, country=known.country
    )
    totals, each_total = total_problems(table, mapped.columns, schema, book.sheet_names)
    headers = {name: column.name for name, column in mapped.columns.items()}
    wrong = {problem.field for problem in totals}
    reconciled = [
        name
        for name, header in headers.items()
        if header in table.reconciled and name in conventions.marks and name not in wrong
    ]
    problems = [
        *mapped.problems,
        *words.problems,
        *conventions.problems,
        *derived,
        *about_date,
        *about_currency,
        *totals,
        *structure_problems(found, book, layout),
        *printing_problems(book, totals_agree=bool(reconciled)),
    ]
    summary = TableSummary(
        sheets=book.sheet_names,
        rows=len(rows),
        skipped={reason: len(places) for reason, places in skipped.items()},
        mapping=shown_mapping(headers, schema),
        samples={profile.name: profile.column.samples() for profile in scorer.profiles},
        positions=positions,
        layout=_learnt(found, headers, converter, layout),
        is_side=mapped.is_side,
        is_scanned=is_scanned(book),
        as_of=as_of,
        currency=currency if money else None,
        reconciled=reconciled,
        problems=list(map(dump_problem, problems)),
        wrong_totals=list(map(dump_problem, each_total)),
    )
    return TableDraft(rows, _account(skipped), summary)


def _is_of_this_pack(mapped: Mapped, scorer: Scorer) -> bool:
    required = scorer.schema.required
    named = [scorer.named(name, p) >= PROPOSED for name, p in mapped.picked.fields.items()]
    return sum(named) >= 2 or (bool(named) and all(name in mapped.columns for name in required))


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
