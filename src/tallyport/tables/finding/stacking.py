"""Tables with the same columns, such as one sheet for each project, as one table."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from tallyport.core.headers import name_key
from tallyport.tables.finding.totals import TOLERANCE
from tallyport.tables.formats import likely_sizes
from tallyport.tables.table import Column, Table, merge_skipped


def stack_alike(tables: Sequence[Table]) -> list[Table]:
    groups: list[tuple[set[str], list[Table]]] = []
    for table in tables:
        headers = {name_key(column.name) for column in table.columns if column.is_tabular}
        alike = next((group for first, group in groups if _are_alike(first, headers)), None)
        if alike is None:
            groups.append((headers, [table]))
        else:
            alike.append(table)
    return [group[0] if len(group) == 1 else _stacked(group) for _, group in groups]


def _are_alike(ours: set[str], theirs: set[str]) -> bool:
    shared, sizes = len(ours & theirs), (len(ours), len(theirs))
    return shared >= 2 and shared >= max(0.75 * min(sizes), 0.6 * max(sizes))


def _stacked(tables: list[Table]) -> Table:
    names: dict[str, str] = {}
    for column in (column for table in tables for column in table.columns):
        names.setdefault(name_key(column.name), column.name)
    columns = {key: _joined_up(name, tables) for key, name in names.items()}
    mismatches = []
    for mismatch in (mismatch for table in tables for mismatch in table.mismatches):
        whole = columns.get(name_key(mismatch.column or ""))
        # The last sheet may end with the total of them all.
        if whole is None or abs(np.nansum(likely_sizes(whole)) - mismatch.size) > TOLERANCE:
            mismatches.append(mismatch)
    return Table(
        list(columns.values()),
        np.concatenate([table.rows for table in tables]),
        merge_skipped(table.skipped for table in tables),
        list(dict.fromkeys(title for table in tables for title in table.titles)),
        list(dict.fromkeys(note for table in tables for note in table.notes)),
        mismatches,
        frozenset.intersection(*(table.reconciled for table in tables)),
        partial=frozenset(
            n for n in names.values() if not all(t.column(n) for t in tables if len(t))
        ),
    )


def _joined_up(name: str, tables: list[Table]) -> Column:
    texts = tables[0].columns[0].texts
    parts = [
        table.column(name) or Column(name, np.zeros(len(table), np.int32), 0, texts)
        for table in tables
    ]
    cells = np.concatenate([part.cells for part in parts])
    first = parts[0].places
    if isinstance(first, int) and all(np.array_equal(part.places, first) for part in parts):
        return Column(name, cells, first, texts)
    places = [part.places_in(table.rows) for part, table in zip(parts, tables, strict=True)]
    return Column(name, cells, np.concatenate(places), texts)
