"""The distinct texts of a book. A cell is a position in this list, so each text is read once."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tallyport.tables.dates import could_be_dates, read_stamp, without_time
from tallyport.tables.numbers import CURRENCY, plain_numbers

if TYPE_CHECKING:
    # The reader's child imports this, and has no use for pydantic.
    from tallyport.core.layouts import Mark

Codes = NDArray[np.int32]
Mask = NDArray[np.bool_]
EMPTY = 0
"""The code of an empty cell."""

_PLACEHOLDER = (
    rf"^({CURRENCY} *-|[-–—_.…*/ ]+|\[[a-z]\]|0+[/.-]0+[/.-]0+"
    r"|(?i:n[/.]?[ad]\.?|s/[dn]|null|nulo|none|nan|nat|\\n|\(blank\)|\(vazio\)))$"
)
_ERROR = r"^(#[A-Z¡¿/0ÚÍ_]+[!?]?|#{3,}|Err:\d{3})$"


class Kind(IntEnum):
    EMPTY = 0
    PLACEHOLDER = 1
    """A mark for "nothing here", such as a dash."""
    ERROR = 2
    TEXT = 3
    NUMBER = 4
    DATE = 5


class Texts:
    """`native` marks the numbers and dates that a workbook stored as such."""

    def __init__(self, values: pl.Series, native: Mask, *, from_1904: bool = False) -> None:
        self.from_1904 = from_1904
        self.values = pl.Series(dtype=pl.String)
        self.native: Mask = np.zeros(0, bool)
        self.kinds: NDArray[np.uint8] = np.zeros(0, np.uint8)
        self.plain: dict[Mark, pl.Series] = {".": self.values, ",": self.values}
        """Each text as a plain number under each decimal mark, or null."""
        self.sizes: dict[Mark, NDArray[np.float64]] = {".": np.zeros(0), ",": np.zeros(0)}
        """The same as floats, to compare and to find totals with; never for a stored value."""
        self._list: list[str] = []
        self._extend(values, native)

    def __len__(self) -> int:
        return len(self._list)

    def __getitem__(self, code: int | np.integer) -> str:
        return self._list[code]

    def add(self, texts: Sequence[str]) -> Codes:
        """The codes for texts that are no cell's whole content, such as parts of a banner."""
        new = [text for text in dict.fromkeys(texts) if text]
        codes = {"": EMPTY} | {text: len(self) + at for at, text in enumerate(new)}
        if new:
            self._extend(pl.Series(new, dtype=pl.String), np.zeros(len(new), bool))
        return np.fromiter(map(codes.__getitem__, texts), np.int32, len(texts))

    def matching(self, pattern: str) -> Mask:
        return self.values.str.contains(pattern).to_numpy()

    def _extend(self, values: pl.Series, native: Mask) -> None:
        read = plain_numbers(values)
        stored = pl.Series(native)
        read[","] = read["."].zip_with(stored, read[","])
        for mark, plain in read.items():
            self.plain[mark] = pl.concat([self.plain[mark], plain.rename("")], rechunk=True)
            sizes = plain.cast(pl.Float64, strict=False).to_numpy()
            self.sizes[mark] = np.concatenate([self.sizes[mark], sizes])
        is_number = (read["."].is_not_null() | read[","].is_not_null()).to_numpy()
        self.kinds = np.concatenate([self.kinds, _kinds(values, is_number)])
        self.values = pl.concat([self.values, values.rename("")], rechunk=True)
        self.native = np.concatenate([self.native, native])
        self._list += values.to_list()


def _kinds(values: pl.Series, is_number: Mask) -> NDArray[np.uint8]:
    days = without_time(values)
    maybe = could_be_dates(days) & pl.Series(~is_number)
    dates = [text for text in days.filter(maybe).unique() if read_stamp(text)]
    conditions = {
        Kind.EMPTY: (values == "").to_numpy(),
        Kind.NUMBER: is_number,
        Kind.DATE: days.is_in(dates).to_numpy(),
        Kind.PLACEHOLDER: values.str.contains(_PLACEHOLDER).to_numpy(),
        Kind.ERROR: values.str.contains(_ERROR).to_numpy(),
    }
    return np.select(list(conditions.values()), list(conditions), Kind.TEXT).astype(np.uint8)
