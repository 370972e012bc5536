"""A slice of an Excel sheet with each distinct cell only once.

Most cells of a large table are the same as another but for their address. Only the addresses are
read here. What a cell holds is still for the library to say, and it now says so once for each.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tallyport.adapters.readers.books.regular import texts_of
from tallyport.tables.texts import Codes

_Bytes = NDArray[np.uint8]
_Offsets = NDArray[np.intp]

_OPENING, _CLOSING, _CELL, _ROW_END = b"<sheetData>", b"</sheetData>", b'<c r="', b"</row>"
# No XML has these two, so they can mark it up as delimited text.
_LINE, _FIELD = "\x01", "\x02"


@dataclass(frozen=True, slots=True)
class Folded:
    xml: bytes
    """A sheet with the distinct cells down its first column."""
    count: int
    rows: Codes
    columns: Codes
    distinct: Codes
    """For each cell of the slice, which of those it is."""


def fold(xml: bytes) -> Folded | None:
    """None unless every cell opens with its address, in the way that Excel writes it."""
    start, end = xml.find(_OPENING) + len(_OPENING), xml.rfind(_CLOSING)
    if not len(_OPENING) <= start < end or _LINE.encode() in xml or _FIELD.encode() in xml:
        return None
    # With the closing tag, so that there is always something to look ahead at.
    text = np.frombuffer(xml, np.uint8)[start : end + len(_CLOSING)].copy()
    opens = text[:-1] == ord("<")
    if not len(cells := _cell_starts(text, opens)):
        return None
    after = cells + len(_CELL)
    columns = _number(text, after, first="A", base=26, lowest=1, digits=3)
    rows = _number(text, after, first="0", base=10, lowest=0, digits=7)
    if not (columns.all() and rows.all() and (text[after] == ord('"')).all()):
        return None
    # Each cell becomes a line: its address, the rest of it, and any tags of rows that follow.
    text[_where(text, np.flatnonzero(opens[:-1] & (text[2:] == ord("r"))), _ROW_END)] = ord(_FIELD)
    text[cells], text[after] = ord(_LINE), ord(_FIELD)
    try:
        forms, distinct = _second_fields(text[cells[0] + 1 : -len(_CLOSING)].tobytes())
    except pl.exceptions.PolarsError:  # It is not UTF-8.
        return None
    if len(distinct) != len(cells):
        return None
    once = "".join([f'<row r="{n}"><c r="A{n}"{form}</row>' for n, form in enumerate(forms, 1)])
    sheet = xml[:start] + once.encode() + xml[end:]
    return Folded(sheet, len(forms), rows - 1, columns - 1, distinct)


def _cell_starts(text: _Bytes, opens: NDArray[np.bool_]) -> _Offsets:
    """None at all if any is written otherwise, or may be within a comment."""
    following = text[1:]
    named = np.flatnonzero((opens | (text[:-1] == ord(":"))) & (following == ord("c")))
    cells = named[text[named + 2] < ord("A")]  # Not <color>.
    has_asides = (opens & ((following == ord("!")) | (following == ord("?")))).any()
    return cells[:0] if has_asides or len(_where(text, cells, _CELL)) < len(cells) else cells


def _where(text: _Bytes, offsets: _Offsets, wanted: bytes) -> _Offsets:
    matches = np.ones(len(offsets), bool)
    for step, byte in enumerate(wanted):
        matches &= text[step:].take(offsets, mode="clip") == byte
    return offsets[matches]


def _number(
    text: _Bytes, at: _Offsets, *, first: str, base: int, lowest: int, digits: int
) -> Codes:
    """The numbers that start at these offsets, which are moved past them."""
    numbers = np.zeros(len(at), np.int32)
    for _ in range(digits):
        digit = text.take(at) - np.uint8(ord(first))
        if not (goes_on := digit < base).any():
            break
        numbers += goes_on * (numbers * (base - 1) + digit + lowest)
        at += goes_on
    return numbers


def _second_fields(lines: bytes) -> tuple[list[str], Codes]:
    """The distinct ones, and which of them each line has."""
    forms = pl.Categories.random()
    read = pl.read_csv(
        lines,
        has_header=False,
        separator=_FIELD,
        eol_char=_LINE,
        quote_char=None,
        schema={"address": pl.String, "form": pl.Categorical(forms)},
        columns=[1],
        truncate_ragged_lines=True,
    ).to_series()
    distinct = read.to_physical().drop_nulls().to_numpy().view(np.int32)
    count = int(distinct.max(initial=-1)) + 1
    return texts_of(forms, count=count).fill_null("/>").to_list(), distinct
