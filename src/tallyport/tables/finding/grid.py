"""A stretch of one sheet that may hold a table."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tallyport.tables.book import Sheet, place_of
from tallyport.tables.texts import Codes, Kind, Mask, Texts
from tallyport.tables.vocabulary import Vocabulary

Rows = NDArray[np.intp]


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

    @cached_property
    def merges(self) -> dict[tuple[int, int], tuple[int, int]]:
        """From the first cell of each merged range to its last, in the sheet's own counting."""
        return {(top, left): (bottom, right) for top, left, bottom, right in self.sheet.merges}


def value_columns(kinds: NDArray[np.uint8]) -> Mask:
    """The columns that mostly hold numbers or dates, leaving out those with only a few cells."""
    values = (kinds >= Kind.NUMBER).sum(axis=0)
    words = (kinds == Kind.TEXT).sum(axis=0)
    typed: Mask = (values > 0) & (2 * values >= words) & (values >= 0.1 * values.max(initial=0))
    return typed
