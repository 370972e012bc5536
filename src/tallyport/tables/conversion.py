"""From mapped columns to typed rows. Each distinct text is converted once."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import polars as pl

from tallyport.core.layouts import Rulings
from tallyport.core.schema import FieldSpec
from tallyport.tables.book import Places, unpack
from tallyport.tables.conventions import Conventions
from tallyport.tables.dates import NO_DATE, month_end, without_time
from tallyport.tables.findings import PERSON, TEXT
from tallyport.tables.formats import numbers_of, stamps_of
from tallyport.tables.items import single_values, split_items
from tallyport.tables.mapping.profile import ORDINAL
from tallyport.tables.numbers import to_decimals
from tallyport.tables.rules import TableRules
from tallyport.tables.table import Column
from tallyport.tables.texts import Kind

_SPOILT_ID = r"^[0-9][.,][0-9]+[eE]\+[0-9]{2}$"
"""A long number as a spreadsheet saves it when it has lost the digits."""
_TYPES: dict[str, pl.DataType] = {
    "date": pl.Date(),
    "integer": pl.Int64(),
    "boolean": pl.Boolean(),
    "money": pl.Decimal(38, 2),
    "decimal": pl.Decimal(38, 0),
}


def type_of(spec: FieldSpec) -> pl.DataType:
    item = _TYPES.get(spec.type, pl.String())
    return pl.List(item) if spec.many else item


@dataclass(frozen=True, slots=True)
class Converter:
    rules: TableRules
    conventions: Conventions
    words: Mapping[str, Mapping[str, str]]
    rulings: Rulings
    rows: Places
    sheets: list[str]
    country: str | None

    def convert(self, name: str, column: Column) -> dict[str, pl.Series]:
        """The field, and beside it the texts that could not be read, if there are any."""
        spec = self.rules.schema.mappable[name]
        texts = column.texts.values.gather(column.distinct)
        kinds = column.texts.kinds[column.distinct]
        blank = pl.Series(kinds <= Kind.PLACEHOLDER)
        if spec.type == "text":
            blank &= ~texts.str.contains("(?i)^(n[ad]|none|na[nt])$")
        elif spec.type == "date":
            blank |= without_time(texts).str.contains(NO_DATE)
        read = (self._read_many if spec.many else self._read)(name, spec, column, texts)
        read = read.scatter(np.flatnonzero(blank.to_numpy() | (kinds == Kind.ERROR)), None)
        unread = texts.clone().scatter(
            np.flatnonzero((blank | read.is_not_null()).to_numpy()), None
        )

        fixed = np.zeros(len(texts), bool)
        for text, value in self.rulings.values.get(name, {}).items():
            at = (texts.str.to_lowercase() == text.lower()).arg_true()
            read, unread = read.scatter(at, value or None), unread.scatter(at, None)
            fixed[at] = True
        positions = column.positions
        for cell in (cell for cell in self.rulings.cells if cell.field == name):
            own = rows_at(self.rows, self.sheets, cell.sheet, cell.row)
            positions = np.where(own, np.int32(len(read)), positions)
            read = read.append(pl.Series([cell.value or None], dtype=pl.String))
            unread = unread.append(pl.Series([None], dtype=pl.String))
            fixed = np.append(fixed, True)
        index = pl.Series(positions.view(np.uint32))
        columns = {name: _typed(read, spec).gather(index)}
        if unread.null_count() < len(unread):
            columns[TEXT + name] = unread.gather(index)
        if fixed.any():
            person = self.rulings.people.get(name, "a person")
            people = pl.Series(
                [person if is_fixed else None for is_fixed in fixed], dtype=pl.String
            )
            columns[PERSON + name] = people.gather(index)
        return columns

    def _read_many(self, name: str, spec: FieldSpec, column: Column, texts: pl.Series) -> pl.Series:
        """One item to a line. A cell is unreadable if any of its items is."""
        items = single_values(column, spec)
        written = items.texts.values.gather(items.distinct)
        read = dict(zip(written, self._read(name, spec, items, written), strict=True))
        lists = [[read[item] for item in split_items(text, spec)] for text in texts]
        return pl.Series(
            [None if None in own else "\n".join(own) for own in lists], dtype=pl.String
        )

    def _read(self, name: str, spec: FieldSpec, column: Column, texts: pl.Series) -> pl.Series:
        """Each distinct text in the plain form that a person would type."""
        match spec.type:
            case "money" | "decimal":
                read = numbers_of(column, self.conventions.marks[name])
                if power := self.conventions.scales.get(name):
                    scaled = [text and f"{Decimal(text).scaleb(power):f}" for text in read]
                    read = pl.Series(scaled, dtype=pl.String)
                is_share = texts.str.contains("%") & (spec.type == "money")
                return read.scatter(is_share.arg_true(), None)
            case "date":
                order = self.conventions.orders[name]
                days = []
                for stamp in stamps_of(column, bare=True):
                    day = stamp and stamp.day(order)
                    if stamp and day and stamp.month_only and spec.month_end:
                        day = month_end(day)
                    days.append(day.isoformat() if day else None)
                return pl.Series(days, dtype=pl.String)
            case "integer":
                # Under at most one of the marks is it a whole number.
                point, comma = (
                    plain.gather(column.distinct).str.extract(r"^(-?[0-9]{1,18})(?:\.0{1,2})?$")
                    for plain in column.texts.plain.values()
                )
                return point.fill_null(comma).fill_null(texts.str.extract(ORDINAL))
            case "choice" | "boolean":
                return texts.replace_strict(
                    dict(self.words[name]), default=None, return_dtype=pl.String
                )
        if (texts.str.contains(r"^[0-9]+\.0$") | (texts == "")).all():
            # An export that took the codes for numbers.
            texts = texts.str.strip_suffix(".0")
        spoilt = texts.str.contains(_SPOILT_ID).arg_true()
        return self.rules.tidy(name, texts.clone().scatter(spoilt, None), country=self.country)

    def with_day(self, name: str, column: Column, rows: pl.DataFrame) -> pl.DataFrame:
        """A month alone takes its day from the helper column, up to the month's last."""
        helper = self.rules.schema.mappable[name].day_from
        if helper not in rows:
            return rows
        month_only = np.array([bool(s and s.month_only) for s in stamps_of(column, bare=True)])
        day, month = pl.col(helper), pl.col(name)
        fitting = pl.min_horizontal(day.clip(1, 31), month.dt.month_end().dt.day())
        applies = pl.lit(pl.Series(month_only[column.positions])) & day.is_between(1, 31)
        dated = month.dt.month_start() + pl.duration(days=fitting - 1)
        return rows.with_columns(pl.when(applies).then(dated).otherwise(month).alias(name))


def rows_at(rows: Places, sheets: list[str], sheet: str | None, row: int) -> np.ndarray:
    positions, numbers, _ = unpack(rows)
    on_sheet = sheet is None or (positions == sheets.index(sheet) if sheet in sheets else False)
    found: np.ndarray = (numbers == row) & on_sheet
    return found


def _typed(read: pl.Series, spec: FieldSpec) -> pl.Series:
    if spec.many:
        lists = read.str.split("\n").to_list()
        single = spec.model_copy(update={"many": False})
        items = _typed(pl.Series([i for own in lists for i in own or []], dtype=pl.String), single)
        typed = iter(items)
        return pl.Series(
            [own and [next(typed) for _ in own] for own in lists], dtype=pl.List(items.dtype)
        )
    match spec.type:
        case "money" | "decimal":
            return to_decimals(read, least_scale=2 if spec.type == "money" else 0)
        case "date":
            return read.str.to_date("%Y-%m-%d")
        case "boolean":
            return read == "true"
    return read.cast(type_of(spec))
