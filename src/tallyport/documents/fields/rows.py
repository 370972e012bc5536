"""The proof of repeating rows: each is printed, each cell is what it is called, none is missing."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import permutations
from typing import Any

from tallyport.core.schema import FieldSpec
from tallyport.core.text import words_of
from tallyport.documents.fields.columns import header_of, headers, left_out, past_the_end
from tallyport.documents.fields.hearing import Hearing
from tallyport.documents.fields.labels import Names, label_of, words_but_values
from tallyport.documents.fields.locating import NUMERIC, is_counted
from tallyport.documents.fields.placing import PlacedRow, level_with, place_rows
from tallyport.documents.fields.printed import Found
from tallyport.documents.fields.rivals import sums
from tallyport.documents.fields.vocabulary import WORDS
from tallyport.documents.lines import TextLine, blank

_AMOUNTS = {"amount", "total"}
_LONGEST_CODE = 2
"""Letters beside a cell that are no words, such as a tax code."""


def hear_rows(name: str, claimed: Sequence[dict[str, Any]], hearing: Hearing) -> None:
    _Table(name, hearing).hear(claimed)


class _Table:
    def __init__(self, name: str, hearing: Hearing) -> None:
        self._name, self._hearing = name, hearing
        self._fields = hearing.schema.fields[name].fields
        self._names = {cell: column_names(cell, spec) for cell, spec in self._fields.items()}
        self._heads = headers(self._names, hearing)
        self._column_of = partial(header_of, heads=self._heads)

    def hear(self, claimed: Sequence[dict[str, Any]]) -> None:
        name, hearing, draft = self._name, self._hearing, self._hearing.draft
        rows = self._found(claimed)
        evidence = (place for row in rows for one in row.cells.values() for place in one.evidence)
        draft.put(name, list(map(self._values, rows)), evidence)
        totals = {cell: total for cell in self._fields if (total := self._sum_of(cell, rows))}
        for row in rows:
            self._hear_cells(row, summed=set(totals))
        headless = [row for row in rows if not any(map(self._column_of, row.cells.values()))]
        if missed := left_out(rows, self._heads, hearing):
            hearing.doubt("claim_incomplete", name, missed.text, at=missed)
        elif stray := past_the_end(rows, self._heads, hearing):
            hearing.doubt("claim_unproven", name, stray.text, at=stray)
        elif headless and not totals:
            first = next(iter(headless[0].cells.values()))
            hearing.doubt("claim_unproven", name, first.text, at=first)
        if rows and not draft.is_doubted(name):
            for total in totals.values():
                draft.prove(name, f'the rows add up to the printed "{total.text}"')
            if not headless:
                draft.prove(name, "they are all the rows under the table's headers")

    def _found(self, claimed: Sequence[dict[str, Any]]) -> list[PlacedRow]:
        """Without the rows that lack a required cell. Whatever is not on the page is a doubt."""
        hearing = self._hearing
        rows = place_rows(
            claimed, self._fields, hearing.locator, hearing.scope, column_of=self._column_of
        )
        for row in rows:
            if row.lost:
                level = sorted(level_with(row.lines, hearing.layout), key=lambda one: one.box.left)
                text = " ".join(line.text for line in level)
                ours = [Found(text, tuple(line.span() for line in level))] if level else []
                hearing.not_found(self._name, row.claimed, ours)
        return [
            row for row in rows if row.cells and not any(self._fields[c].required for c in row.lost)
        ]

    def _values(self, row: PlacedRow) -> dict[str, Any]:
        lost: dict[str, Any] = {c: [] if self._fields[c].is_list else None for c in row.lost}
        return row.claimed | lost

    def _hear_cells(self, row: PlacedRow, *, summed: set[str]) -> None:
        columns = {cell: self._column_of(one) for cell, one in row.cells.items()}
        headed = {cell for cell, column in columns.items() if column == cell}
        # A sum shows that a column holds the amounts, not that it holds the unit prices.
        amounts = {cell for cell in summed if self._names[cell].kinds & _AMOUNTS}
        product = self._product(row, amounts | headed)
        for cell, one in row.cells.items():
            is_told = cell in amounts | product or self._is_alone(cell, row, summed)
            if (cell in headed or (is_told and columns[cell] is None)) and _is_whole(one, row):
                adds_up = cell in summed or bool(product & summed and cell in product)
                self._hearing.is_read_surely(self._name, self._fields[cell], one, adds_up=adds_up)
            else:
                self._hearing.doubt("claim_unproven", self._name, one.text, at=one)

    def _sum_of(self, cell: str, rows: Sequence[PlacedRow]) -> Found | None:
        """The total or subtotal that a column adds up to."""
        spec, hearing = self._fields[cell], self._hearing
        if spec.type not in NUMERIC or not rows or not all(cell in row.cells for row in rows):
            return None
        total = sum(row.claimed[cell] for row in rows)
        names = Names("total", spec, also=tuple(WORDS.phrases("subtotals")))
        own = {line for row in rows for line in row.lines}
        for one in sums(spec, hearing):
            fits = one.value == total and not one.unclear and one.span.line not in own
            if fits and label_of(one, names, hearing.layout):
                return one
        return None

    def _product(self, row: PlacedRow, known: set[str]) -> set[str]:
        """A quantity and a unit price whose product is a proven amount, with that amount."""
        numbers = [cell for cell in row.cells if self._fields[cell].type in NUMERIC]
        counts = {cell for cell in numbers if "quantity" in self._names[cell].kinds}
        prices = {cell for cell in numbers if "unit_price" in self._names[cell].kinds}
        for count, price, amount in permutations(numbers, 3) if counts and prices else ():
            # Two whole numbers could have changed places.
            told_apart = row.cells[count].text.isdigit() and not row.cells[price].text.isdigit()
            fits = row.claimed[count] * row.claimed[price] == row.claimed[amount]
            if count in counts and price in prices and amount in known and told_apart and fits:
                return {count, price, amount}
        return set()

    def _is_alone(self, cell: str, row: PlacedRow, summed: set[str]) -> bool:
        """Whether it is the row's only value of its kind, and only this field could take it."""
        spec, found = self._fields[cell], row.cells[cell]
        level = level_with(row.lines, self._hearing.layout)
        if sum(other.type == spec.type for other in self._fields.values()) > 1:
            return False
        if not is_counted(spec):
            return _has_no_words(_rest(list(level), row))
        texts = [one for name, one in row.cells.items() if not is_counted(self._fields[name])]
        printed = self._hearing.locator.printed(spec, level)
        is_only = all(any(map(one.overlaps, [found, *texts])) for one in printed)
        return is_only and (spec.type == "date" or cell in summed)


def column_names(cell: str, spec: FieldSpec) -> Names:
    """Over a column, "total" is each row's amount."""
    names = Names(cell, spec)
    return Names(cell, spec, also=tuple(_AMOUNTS)) if names.kinds & _AMOUNTS else names


def _is_whole(found: Found, row: PlacedRow) -> bool:
    """Whether nothing but the row's other cells shares its line, so that it is in no sentence."""
    lines = [span.line for span in found.spans]
    is_shared = any(one is not found and one.span.line in lines for one in row.cells.values())
    rest = _rest(lines, row)
    return (
        not words_of(rest)
        if isinstance(found.value, str) and not is_shared
        else _has_no_words(rest)
    )


def _rest(lines: Sequence[TextLine], row: PlacedRow) -> str:
    taken = [span for one in row.cells.values() for span in one.spans]
    return " ".join(blank(line.folded, [s for s in taken if s.line is line], " ") for line in lines)


def _has_no_words(folded: str) -> bool:
    return all(len(word) <= _LONGEST_CODE for word in words_but_values(folded))
