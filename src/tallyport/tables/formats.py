"""Each column's decimal mark and day/month order, and what settles them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import Generic, TypeVar

import numpy as np
import polars as pl
from babel import Locale, UnknownLocaleError
from babel.core import get_global
from numpy.typing import NDArray

from tallyport.core.layouts import Mark, Order
from tallyport.tables.dates import Stamp, read_stamp, without_time
from tallyport.tables.table import Column
from tallyport.tables.texts import EMPTY, Codes, Kind, Texts

T = TypeVar("T")
_OTHER: dict[Mark, Mark] = {".": ",", ",": "."}


@dataclass(frozen=True, slots=True)
class Shown(Generic[T]):
    """What a column's own values say about its format."""

    formats: frozenset[T]
    """Each is the only way to read at least one value."""
    ambiguous: str | None
    """A value that reads both ways."""


@dataclass(frozen=True, slots=True)
class Choice(Generic[T]):
    format: T
    unsettled: str | None = None
    """A value that reads both ways, if the format is only a guess."""


def choose(shown: Shown[T], *, grounds: Iterable[Iterable[T]], guess: T) -> Choice[T]:
    """The column's own values come first, then each of the `grounds` that is of one mind."""
    if len(shown.formats) > 1:
        return Choice(guess, shown.ambiguous)
    for formats in map(set, (shown.formats, *grounds)):
        if len(formats) == 1:
            return Choice(formats.pop())
    return Choice(guess, shown.ambiguous)


def marks_shown(texts: Texts, codes: Codes) -> Shown[Mark]:
    point, comma = texts.sizes["."][codes], texts.sizes[","][codes]
    by_point, by_comma = ~np.isnan(point), ~np.isnan(comma)
    only: dict[Mark, NDArray[np.bool_]] = {".": by_point & ~by_comma, ",": by_comma & ~by_point}
    both = codes[by_point & by_comma & (point != comma)]
    marks = frozenset(mark for mark, values in only.items() if values.any())
    return Shown(marks, texts[both[0]] if len(both) else None)


def stray_thousands(column: Column, mark: Mark) -> str | None:
    """A value such as 1.234 among amounts that otherwise never have three decimals."""
    texts, codes = column.texts, column.distinct
    fine = texts.plain[mark].gather(codes).str.contains(r"\.[0-9]{3}").fill_null(False).to_numpy()
    stray = codes[fine & ~texts.native[codes]]
    two_ways = ~np.isnan(texts.sizes[_OTHER[mark]][stray])
    return texts[stray[0]] if len(stray) and two_ways.all() else None


def likely_mark(texts: Texts, codes: Codes) -> Mark:
    """Among whole numbers, three digits after a mark are more often thousands than decimals."""
    shown = marks_shown(texts, codes)
    if shown.ambiguous is None:
        return "."
    whole = texts.sizes["."][codes] == texts.sizes[","][codes]
    has_point = "." in shown.ambiguous
    return "," if has_point and whole.any() else "."


def sizes_of(texts: Texts, codes: Codes, mark: Mark) -> NDArray[np.float64]:
    first, second = texts.sizes[mark][codes], texts.sizes[_OTHER[mark]][codes]
    return np.where(np.isnan(first), second, first)


def marks_for(texts: Texts, columns: Sequence[Codes]) -> list[Mark]:
    """The best guess for each of some neighbouring columns, given their distinct codes."""
    shown = [marks_shown(texts, codes) for codes in columns]
    around = {mark for one in shown for mark in one.formats}
    return [
        choose(one, grounds=[around], guess=likely_mark(texts, codes)).format
        for one, codes in zip(shown, columns, strict=True)
    ]


def likely_sizes(column: Column) -> NDArray[np.float64]:
    """Of each cell, by the column's own values alone. NaN where a cell is no number."""
    (mark,) = marks_for(column.texts, [column.distinct])
    return sizes_of(column.texts, column.cells, mark)


def numbers_of(column: Column, mark: Mark) -> pl.Series:
    """Each distinct text as a plain number: under this mark, or else under the other."""
    first, second = (column.texts.plain[m].gather(column.distinct) for m in (mark, _OTHER[mark]))
    return first.fill_null(second)


def stamps_of(column: Column, *, bare: bool) -> list[Stamp | None]:
    """One for each of the column's distinct texts."""
    texts = column.texts
    days = without_time(texts.values.gather(column.distinct)).to_list()
    return [read_stamp(day, bare=bare, from_1904=texts.from_1904) for day in days]


def orders_shown(column: Column, stamps: Sequence[Stamp | None]) -> Shown[Order]:
    orders: set[Order] = set()
    ambiguous = None
    for code, stamp in zip(column.distinct, stamps, strict=True):
        if stamp and not (stamp.dmy and stamp.mdy):
            orders.add("dmy" if stamp.dmy else "mdy")
        elif stamp and stamp.dmy != stamp.mdy:
            ambiguous = ambiguous or column.texts[code]
    if ambiguous and not orders:
        cells = column.positions[column.cells != EMPTY][:5000]
        series = [stamp for at in cells.tolist() if (stamp := stamps[at])]
        orders = {order for order in ("dmy", "mdy") if _is_monthly(series, order)}
    return Shown(frozenset(orders), ambiguous)


def _is_monthly(series: Sequence[Stamp], order: Order) -> bool:
    """A run of months passes from December to January; read the other way it stops at the 12th."""
    steps: list[tuple[date, date]] = [
        (getattr(one, order), getattr(other, order))
        for one, other in pairwise(series)
        if one != other
    ]
    monthly = [
        later
        for earlier, later in steps
        if later.day == earlier.day
        and (later.year - earlier.year) * 12 + later.month - earlier.month == 1
    ]
    return 2 * len(monthly) > len(steps) and any(day.month == 1 for day in monthly)


def looks_swapped(column: Column, stamps: Sequence[Stamp | None]) -> bool:
    """A spreadsheet set to the other order turns the dates that it can, and leaves the rest."""
    stored: list[date] = []
    left_as_text = []
    for code, stamp in zip(column.distinct, stamps, strict=True):
        if stamp and column.texts.kinds[code] == Kind.DATE:
            if column.texts.native[code] and stamp.dmy:
                stored.append(stamp.dmy)
            else:
                left_as_text.append(not (stamp.dmy and stamp.mdy))
    turned = [day for day in stored if day.day != day.month]
    all_turnable = all(day.day <= 12 for day in stored)
    return len(turned) >= 3 and all_turnable and len(left_as_text) >= 3 and all(left_as_text)


def customs_of(country: str | None) -> tuple[Mark, Order]:
    """How the country usually writes. Only ever a guess to be confirmed."""
    likely = get_global("likely_subtags").get(f"und_{country}", "en")
    try:
        locale = Locale(likely.split("_")[0], country or "GB")
    except UnknownLocaleError:
        return ".", "dmy"
    comma = locale.number_symbols["latn"]["decimal"] == ","
    return "," if comma else ".", "mdy" if locale.date_formats["short"].pattern[0] == "M" else "dmy"
