"""Where claimed rows are printed: each with its cells level with one another."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tallyport.core.printable import is_empty
from tallyport.core.schema import FieldSpec
from tallyport.documents.fields.locating import Lines, Locator, is_counted
from tallyport.documents.fields.printed import Found
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine

_MOST_TRIES = 12


@dataclass(frozen=True, slots=True)
class PlacedRow:
    claimed: dict[str, Any]
    cells: dict[str, Found]
    """Those that were found."""

    @property
    def lost(self) -> list[str]:
        return [
            n for n, value in self.claimed.items() if not is_empty(value) and n not in self.cells
        ]

    @property
    def lines(self) -> list[TextLine]:
        return list(dict.fromkeys(span.line for one in self.cells.values() for span in one.spans))


def place_rows(
    rows: Sequence[dict[str, Any]],
    fields: Mapping[str, FieldSpec],
    locator: Locator,
    among: Lines,
    *,
    column_of: Callable[[Found], str | None],
) -> list[PlacedRow]:
    """No print serves two rows, so a row that a model repeats is found once."""
    free, layout = set(among), locator.layout
    placed = []
    for row in rows:
        cells = {n: v for n, v in row.items() if not (is_empty(v) or fields[n].is_list)}
        # Words tell one row from another better than numbers do.
        searches = (
            locator.exact(cells[name], fields[name], free, most=_MOST_TRIES)
            for name in sorted(
                cells,
                key=lambda name: (fields[name].type != "text", fields[name].type == "integer"),
            )
        )
        best: dict[str, Found] = {}
        for band in _bands(next(filter(None, searches), []), layout):
            places = {n: locator.exact(value, fields[n], band & free) for n, value in cells.items()}
            best = max(best, _chosen(places, fields, column_of), key=len)
            if len(best) == len(cells):
                break
        if best and len(best) < len(cells):
            band = level_with(PlacedRow(row, best).lines, layout) & free
            places = {n: locator.find(value, fields[n], band) for n, value in cells.items()}
            best = max(best, _chosen(places, fields, column_of), key=len)
        placed.append(PlacedRow(row, best))
        free.difference_update(placed[-1].lines)
    return placed


def level_with(lines: Sequence[TextLine], layout: Layout) -> set[TextLine]:
    return {*lines, *(other for line in lines for other in layout.row(line))}


def _bands(anchors: Sequence[Found], layout: Layout) -> Iterator[set[TextLine]]:
    """The row of each and then, for words that stand over their figures, the next row too."""
    for anchor in anchors:
        band = level_with([span.line for span in anchor.spans], layout)
        yield band
        last = anchor.spans[-1].line
        has_figures = any(any(map(str.isdigit, line.text)) for line in band - {last})
        below = layout.between(last.page, last.box.bottom, last.box.bottom + 1.5 * last.size)
        if isinstance(anchor.value, str) and below and not has_figures:
            figures = level_with(below[:1], layout)
            if not any(sum(map(str.isalpha, line.text)) > 3 for line in figures):
                yield band | figures


def _chosen(
    places: Mapping[str, list[Found]],
    fields: Mapping[str, FieldSpec],
    column_of: Callable[[Found], str | None],
) -> dict[str, Found]:
    """Text first, since it may hold digits. Equal numbers go by header, or else in field order."""
    cells: dict[str, Found] = {}
    texts = [name for name in places if not is_counted(fields[name])]
    for name in dict.fromkeys([*texts, *reversed(list(places))]):
        if free := [one for one in places[name] if not any(map(one.overlaps, cells.values()))]:
            cells[name] = max(
                free, key=lambda one: (column_of(one) == name, not one.unclear, one.span.box.left)
            )
    return {name: cells[name] for name in places if name in cells}
