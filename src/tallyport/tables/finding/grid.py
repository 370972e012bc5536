"""A stretch of one sheet that may hold a table."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tallyport.tables.book import Sheet, place_of
from tallyport.tables.texts import Codes, Kind, Mask, Texts
from tallyport.tables.vocabulary import Vocabulary

Rows = NDArray[np.intp]
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows and columns count from its own corner; `place` gives the sheet's."""

    sheet: Sheet
    position: int
    top: int
    columns: NDArray[np.intp]
    cells: Codes
    kinds: NDArray[np.uint8]
    texts: Texts
    vocabulary: Vocabulary

    def __len__(self) -> int:
        return len(self.cells)

    def place(self, row: Any, column: Any = None) -> Any:
        return place_of(
            self.position, self.top + row, 0 if column is None else self.columns[column]
        )

    def filled(self, row: int) -> list[int]:
        found: list[int] = np.flatnonzero(self.cells[row]).tolist()
        return found

    def text(self, row: int, column: int) -> str:
        return self.texts[self.cells[row, column]]

    def line(self, row: int) -> str:
        return " ".join(self.texts[code] for code in self.cells[row].tolist() if code)

    def code_forms(self, rows: Rows) -> dict[int, set[str]]:
        """The columns in which these rows have codes, each with its forms: `C-0` for `C-17`."""
        forms = {}
        for column in np.flatnonzero((self.kinds[rows] == Kind.TEXT).any(axis=0)).tolist():
            codes = self.cells[rows, column]
            seen = Counter(form_of(self.texts[code]) for code in codes[codes > 0].tolist())
            usual = {form: n for form, n in seen.most_common(4) if "0" in form and len(form) < 16}
            if sum(usual.values()) >= 0.7 * seen.total():
                forms[column] = set(usual)
        return forms

    def coded(self, row: int, forms: dict[int, set[str]]) -> list[int]:
        """The columns in which the row has a code of the usual form."""
        return [c for c in forms if self.cells[row, c] and form_of(self.text(row, c)) in forms[c]]

    def below(self, row: int) -> Grid:
        return Grid(
            self.sheet,
            self.position,
            self.top + row,
            self.columns,
            self.cells[row:],
            self.kinds[row:],
            self.texts,
            self.vocabulary,
        )

    @property
    def kept(self) -> list[int]:
        return [row - self.top for row in self.sheet.kept if 0 <= row - self.top < len(self)]

    @cached_property
    def merges(self) -> dict[tuple[int, int], tuple[int, int]]:
        """From the first cell of each merged range to its last, in the sheet's own counting."""
        return {(top, left): (bottom, right) for top, left, bottom, right in self.sheet.merges}


def form_of(text: str) -> str:
    return _DIGITS.sub("0", text[:40])


def value_columns(kinds: NDArray[np.uint8]) -> Mask:
    """The columns that mostly hold numbers or dates, leaving out those with only a few cells."""
    values = (kinds >= Kind.NUMBER).sum(axis=0)
    words = (kinds == Kind.TEXT).sum(axis=0)
    typed: Mask = (values > 0) & (2 * values >= words) & (values >= 0.1 * values.max(initial=0))
    return typed
