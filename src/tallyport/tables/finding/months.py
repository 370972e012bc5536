"""Months as columns, turned into one record for each month that has an amount."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

import numpy as np
import polars as pl

from tallyport.core.headers import LEVELS, MONTH_HEADER, MONTHS
from tallyport.core.text import fold
from tallyport.tables import limits
from tallyport.tables.dates import month_end, read_stamp, without_time
from tallyport.tables.finding.totals import TOLERANCE
from tallyport.tables.formats import likely_sizes, marks_for, sizes_of
from tallyport.tables.table import Column, Mismatch, Table
from tallyport.tables.texts import EMPTY, Kind
from tallyport.tables.vocabulary import Vocabulary


def unpivot_months(table: Table, vocabulary: Vocabulary) -> Table:
    periods = {column: found for column in table.own_columns if (found := _period_of(column))}
    days = sorted({day for day, _ in periods.values()})
    if len(days) < 2 or len(periods) != len(set(periods.values())):
        return table
    texts = table.columns[0].texts
    marks = dict(zip(periods, marks_for(texts, [c.distinct for c in periods]), strict=True))
    shape = (len(table), len(days))
    parts = list(dict.fromkeys(part for _, part in periods.values()))
    cells = {part: np.zeros(shape, np.int32) for part in parts}
    positions = {part: np.zeros(len(days), np.int64) for part in parts}
    sums = {part: np.zeros(len(table)) for part in parts}
    present = np.zeros(shape, bool)
    for column, (day, part) in periods.items():
        at, sizes = days.index(day), sizes_of(texts, column.cells, marks[column])
        cells[part][:, at], positions[part][at] = column.cells, column.places
        sums[part] += np.nan_to_num(sizes)
        present[:, at] |= (column.kinds > Kind.PLACEHOLDER) & (sizes != 0)
    rows, months = np.nonzero(present)
    size = len(rows) * (len(table.columns) - len(periods) + len(parts))
    limits.check_count(size, most=limits.MAX_UNPIVOTED_CELLS, of="cells once each month is a row")
    places = table.rows[rows]

    others = []
    totals = [c for c in table.own_columns if c not in periods and _is_total(c, vocabulary)]
    for column in table.columns:
        if column not in periods and column not in totals:
            is_section = column in table.section_columns
            others.append((column.filled_down(table.rows) if is_section else column).take(rows))
    header = int(table.skipped["header"][0])
    named = texts.add(_day_texts(days))[months]
    others.append(Column(MONTH_HEADER, named, header + positions[parts[0]][months], texts))
    for part in parts:
        own = places + positions[part][months]
        others.append(Column(MONTHS + part, cells[part][rows, months], own, texts))

    renamed = {column.name: MONTHS + part for column, (_, part) in periods.items()}
    mismatches = [
        replace(m, column=renamed.get(m.column or "", m.column)) for m in table.mismatches
    ]
    return replace(
        table,
        columns=others,
        rows=places,
        skipped=table.without(present.sum(axis=1) == 0, "no values").skipped,
        mismatches=mismatches + [m for c in totals for m in _across(c, table, sums)],
        reconciled=frozenset(renamed.get(name, name) for name in table.reconciled),
    )


def _period_of(column: Column) -> tuple[date, str] | None:
    """The date in a header, and the rest of the header."""
    if (column.kinds == Kind.TEXT).mean() > 0.5:
        return None
    levels = column.name.split(LEVELS)
    # The year may stand over its months.
    for size in (2, 1):
        for start in range(len(levels) - size + 1):
            own = levels[start : start + size]
            for text, rest in _splits(" ".join(own[::-1])):
                stamp = read_stamp(text, bare=not text.isdigit() or len(text) == 6)
                if stamp and (day := _one_day(stamp.dmy, stamp.mdy)):
                    return day, LEVELS.join([*levels[:start], *rest, *levels[start + size :]])
    return None


def _splits(text: str) -> list[tuple[str, list[str]]]:
    """The text whole, and with its first or last word taken for a label, as in "Paid Jan/26"."""
    text = without_time(pl.Series([text]))[0] if ":" in text else text
    words = text.split()
    splits = [(" ".join(words[1:]), words[:1]), (" ".join(words[:-1]), words[-1:])]
    return [(text, []), *(s for s in splits if len(words) > 1 and s[1][0].isalpha())]


def _one_day(day_first: date | None, month_first: date | None) -> date | None:
    """Of two readings of a column's heading, the one on the first of a month."""
    days = {day for day in (day_first, month_first) if day}
    firsts = [day for day in days if day.day == 1 or len(days) == 1]
    return firsts[0] if len(firsts) == 1 else None


def _day_texts(days: list[date]) -> list[str]:
    firsts = all(day.day == 1 for day in days)
    lasts = all(day == month_end(day) for day in days)
    return [day.isoformat()[: 7 if firsts or lasts else 10] for day in days]


def _is_total(column: Column, vocabulary: Vocabulary) -> bool:
    """Of the months, that is: "Total price" may be a field."""
    concepts = [token.concepts for token in vocabulary.tokens(column.name)]
    return bool(vocabulary.totals.search(fold(column.name))) and not any(
        concept & vocabulary.not_totalled for concept in concepts
    )


def _across(column: Column, table: Table, sums: dict[str, np.ndarray]) -> list[Mismatch]:
    texts, printed = column.texts, likely_sizes(column)
    off = {part: np.abs(printed - summed) > TOLERANCE for part, summed in sums.items()}
    part = min(off, key=lambda part: off[part].sum())
    # With several sub-columns it may be their difference; alone, it can only be their sum.
    if len(sums) > 1 and off[part].mean() > 0.5:
        return []
    places = column.places_in(table.rows)
    return [
        Mismatch(
            MONTHS + part, int(places[at]), texts[column.cells[at]], printed[at], sums[part][at]
        )
        for at in np.flatnonzero(off[part] & (column.cells != EMPTY)).tolist()
    ]
