"""A whole book as one table: sheets stacked, months unpivoted, side tables joined."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from tallyport.core.errors import UsageError
from tallyport.tables import limits
from tallyport.tables.book import Book, Places, place_of, unpack
from tallyport.tables.finding.joining import Linker, is_summary, join, summary_mismatches
from tallyport.tables.finding.legends import Legend, read_legend
from tallyport.tables.finding.months import unpivot_months
from tallyport.tables.finding.sheet import tables_in
from tallyport.tables.finding.stacking import stack_alike
from tallyport.tables.table import Column, Table, merge_skipped
from tallyport.tables.texts import Kind
from tallyport.tables.vocabulary import Vocabulary


@dataclass(slots=True)
class Found:
    table: Table
    legend: Legend
    unused: list[Table] = field(default_factory=list)
    """Other tables of figures, which may hold rows that belong with these."""
    unjoined: list[Places] = field(default_factory=list)
    """For each joined table, the records that it has no row for."""
    joined_twice: list[Places] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Wanted:
    """What the pack is looking for."""

    vocabulary: Vocabulary
    relevance: Callable[[Table], int]
    names_groups: Callable[[Column], bool]
    """Whether a column's header is that of the key of the pack's groups."""
    months: bool
    """Whether months as columns are to be turned into records."""
    outlines: bool
    """Whether a full row may be the sum of others. Rows with a key of their own never are."""


def find_whole(
    book: Book, wanted: Wanted, *, sheet: str | None = None, header_row: int | None = None
) -> Found | None:
    """`sheet` and `header_row` say where the main table is, if a person had to."""
    shown = [at for at, one in enumerate(book.sheets) if not one.hidden or one.name == sheet]
    shown = shown or list(range(len(book.sheets)))
    if sheet is not None and sheet not in book.sheet_names:
        raise UsageError(f'There is no sheet "{sheet}". There are: {", ".join(book.sheet_names)}.')
    tables = _within_limits(
        unpivot_months(table, wanted.vocabulary) if wanted.months and len(table) else table
        for at in shown
        for table in tables_in(
            book,
            at,
            wanted.vocabulary,
            header_row=header_row if sheet in (None, book.sheets[at].name) else None,
            outlines=wanted.outlines,
        )
    )
    stacked = stack_alike([table for table in tables if table.columns])
    candidates = [t for t in stacked if len(t) and sheet in (None, *_sheet_names(t, book))]
    if not candidates:
        return None
    main = max(candidates, key=lambda table: (wanted.relevance(table), len(table)))
    rest = [t for t in stacked if t is not main] + [t for t in tables if not t.columns]
    main_sheets = set(_sheets_of(main))
    lines = [line for t in (main, *rest) for line in (*t.titles, *t.notes)]
    others = [at for at in range(len(book.sheets)) if at not in main_sheets]
    found = Found(
        main, read_legend(book, sheets=others, lines=lines + _small_tables(rest, main_sheets))
    )
    linker, pairs = Linker(wanted.vocabulary), 0
    for other in rest:
        pairs += len(found.table.columns) * len(other.columns)
        limits.check_count(pairs, most=limits.MAX_COLUMN_PAIRS, of="pairs of columns to compare")
        _take_in(found, other, book, wanted, linker)
    hidden = [
        {"hidden sheet": place_of(at, np.arange(len(one.cells)))}
        for at, one in enumerate(book.sheets)
        if at not in shown
    ]
    found.table = replace(found.table, skipped=merge_skipped([found.table.skipped, *hidden]))
    return found


def _within_limits(found: Iterable[Table]) -> list[Table]:
    tables, headers = [], set[str]()
    for table in found:
        tables.append(table)
        headers.update(column.name for column in table.columns)
        limits.check_count(len(tables), most=limits.MAX_TABLES, of="tables")
        limits.check_count(len(headers), most=limits.MAX_HEADERS, of="different headers")
    return tables


def _take_in(found: Found, other: Table, book: Book, wanted: Wanted, linker: Linker) -> None:
    main, reason, mismatches = found.table, "another table", []
    if len(other):
        sheet = _sheet_names(other, book)[0]
        link = linker.find_link(main, other)
        sums_up = is_summary(other, link, sheet=sheet, vocabulary=wanted.vocabulary)
        # However small, and whatever its name, a table of each group's details matters.
        keys = [two for one, two in link.keys if wanted.names_groups(one)] if link else []
        if not (link or sums_up):
            keys = [column for column in other.columns if wanted.names_groups(column)]
        has_details = _has_details(other, keys)
        if sums_up and not has_details:
            reason, mismatches = "summary", summary_mismatches(main, other, link) if link else []
        elif not (has_details or has_figures(other)) and _is_small(other):
            reason = "legend or notes"
        elif link and len(other) <= len(main):
            found.unjoined += [main.rows[link.rows < 0]] * bool((link.rows < 0).any())
            found.joined_twice += [other.rows[link.repeated]] * bool(link.repeated.any())
            found.table = join(main, other, link, sheet=sheet)
            return
        elif has_details or has_figures(other):
            found.unused.append(other)
    found.table = replace(
        main,
        skipped=merge_skipped([main.skipped, other.set_aside(reason)]),
        mismatches=main.mismatches + mismatches,
        notes=main.notes + other.titles + other.notes,
    )


def _has_details(table: Table, keys: list[Column]) -> bool:
    """Words or dates beside the keys, where a summary has only figures."""
    others = [column for column in table.own_columns if column not in keys]
    return bool(keys) and any(np.isin(c.kinds, (Kind.TEXT, Kind.DATE)).mean() > 0.5 for c in others)


def _is_small(table: Table) -> bool:
    return len(table.own_columns) <= 3 and len(table) < 40


def has_figures(table: Table) -> bool:
    """Amounts or dates, that is: a legend's codes are short."""
    texts = table.columns[0].texts
    return any(
        texts.kinds[code] >= Kind.NUMBER and len(texts[code]) > 3
        for column in table.own_columns
        for code in column.distinct[:200].tolist()
    )


def _small_tables(tables: list[Table], sheets: set[int]) -> list[str]:
    """A legend may stand under the main table, on its sheet."""
    return [
        f"{code.texts[one]} = {code.texts[two]}"
        for table in tables
        if 0 < len(table) < 100 and len(table.own_columns) > 1 and _sheets_of(table)[0] in sheets
        for code, meaning in [table.own_columns[-2:]]
        for one, two in zip(code.cells.tolist(), meaning.cells.tolist(), strict=True)
    ]


def _sheets_of(table: Table) -> list[int]:
    found: list[int] = np.flatnonzero(np.bincount(unpack(table.rows)[0])).tolist()
    return found


def _sheet_names(table: Table, book: Book) -> list[str]:
    return [book.sheets[at].name for at in _sheets_of(table)]
