"""Dates as people write them, read in either order."""

from __future__ import annotations

import re
from calendar import monthrange
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import NamedTuple

import polars as pl
from babel.dates import get_day_names, get_month_names

from tallyport.core.text import fold

_LANGUAGES = ("en", "pt", "es", "fr", "de", "it", "id")
_FILLERS = frozenset({"de", "del", "of", "st", "nd", "rd", "th", "o", "feira"})
_TIME = r"(?i)(,? +|T)\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.? ?m\.?)? ?(Z|UTC|[-+]\d\d:?(\d\d)?)?$"
_YEARS = range(1901, 2200)
_SERIALS = range(20_000, 80_000)
NO_DATE = (
    r"^([0/. -]+|0?1[/.-]0?1[/.-](1900|0001|1753)|00[/.-]01[/.-]1900|3[01][/.-]12[/.-](1899|9999)"
    r"|12/3[01]/(1899|9999)|(1900|0001|1753)-?01-?0[01]|(1899|9999)-?12-?3[01]|00:00:00)$"
)
"""What systems write where there is no date."""


class Stamp(NamedTuple):
    """Its date in each order. The two are equal where the order does not matter."""

    dmy: date | None
    mdy: date | None
    month_only: bool = False

    def day(self, order: str) -> date | None:
        """In that order, or else in the one that gives a date."""
        return (self.mdy or self.dmy) if order == "mdy" else (self.dmy or self.mdy)


def month_end(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def without_time(texts: pl.Series) -> pl.Series:
    return texts.str.replace(_TIME, "")


def could_be_dates(texts: pl.Series) -> pl.Series:
    """A quick sieve, so that `read_stamp` need not see every name and code."""
    months = "|".join(sorted({name[:2] for name in month_numbers()} | {"mä", "fé", "dé"}))
    named = rf"(?i)(^|\PL)({months})\pL{{1,8}}\PL.*\d\d$|^\d{{4}}\PL+\pL{{3,10}}(\PL+\d\d?)?$"
    joined = r"^\d*\pL{3}\d+$"
    numbers = r"^(\pL+[., ]+)?\d{1,4} ?[/.-] ?\d{1,4}( ?[/.-] ?\d{1,4})?\.?$"
    return texts.str.contains(f"{numbers}|{joined}|{named}") & (texts.str.len_chars() <= 45)


@lru_cache(maxsize=100_000)
def read_stamp(text: str, *, bare: bool = False, from_1904: bool = False) -> Stamp | None:
    """With `bare`, also what is a date only in a column of dates: 20260310, 46133, 03/26."""
    if len(text) > 45 or not re.fullmatch(r"[\w\s.,/'º°-]+", text):
        return None
    if re.fullmatch(r"[0-9]+([.,][0-9]+)?", text) and not re.fullmatch(r"\d\d\.20\d\d", text):
        return _from_digits(re.split("[.,]", text)[0], from_1904) if bare else None
    numbers, month, month_at = [], 0, 0
    for token in re.findall(r"[0-9]+|[^\W\d_]+", fold(text)):
        if token.isascii() and token.isdigit():
            numbers.append(token)
        elif token in month_numbers() and not month:
            month, month_at = month_numbers()[token], len(numbers)
        elif token not in _FILLERS and token not in _weekdays():
            return None
    if month:
        return _with_month_name(numbers, month, month_at)
    if len(numbers) == 3:
        return None if re.search(r"\d[ ,]+\d|,", text) else _all_numbers(*numbers)
    if len(numbers) == 2 and re.fullmatch(r"\d+[/.-]\d+", text):
        first, second = numbers
        if len(first) == 4 and len(second) <= 2:
            return _settled(first, int(second), None)
        if len(first) <= 2 and (len(second) == 4 or (bare and len(first + second) == 4)):
            return _settled(second, int(first), None)
    return None


def _with_month_name(numbers: list[str], month: int, month_at: int) -> Stamp | None:
    # "05-Oct" is a day without its year.
    if len(numbers) == 1 and (month_at == 0 or len(numbers[0]) == 4):
        return _settled(numbers[0], month, None)
    if len(numbers) != 2:
        return None
    day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
    return _settled(year, month, int(day)) if len(day) <= 2 else None


def _all_numbers(first: str, second: str, third: str) -> Stamp | None:
    if len(first) == 4 and len(second) <= 2 and len(third) <= 2:
        return _settled(first, int(second), int(third))
    if len(first) > 2 or len(second) > 2:
        return None
    stamp = Stamp(_day(third, int(second), int(first)), _day(third, int(first), int(second)))
    return stamp if stamp.dmy or stamp.mdy else None


def _from_digits(digits: str, from_1904: bool) -> Stamp | None:
    if len(digits) == 5 and int(digits) in _SERIALS:
        day = (date(1904, 1, 1) if from_1904 else date(1899, 12, 30)) + timedelta(int(digits))
        return Stamp(day, day)
    if len(digits) == 6:
        return _settled(digits[:4], int(digits[4:]), None) if digits[:2] == "20" else None
    if len(digits) not in (7, 8):
        return None
    digits = digits.zfill(8)
    year_first = _settled(digits[:4], int(digits[4:6]), int(digits[6:]))
    return year_first or _all_numbers(digits[:2], digits[2:4], digits[4:])


def _settled(year: str, month: int, day: int | None) -> Stamp | None:
    found = _day(year, month, 1 if day is None else day)
    return Stamp(found, found, day is None) if found else None


def _day(year: str, month: int, day: int) -> date | None:
    number = int(year) + 2000 if len(year) == 2 else int(year) if len(year) == 4 else 0
    try:
        return date(number, month, day) if number in _YEARS else None
    except ValueError:
        return None


@cache
def month_numbers() -> dict[str, int]:
    names = {"sept": 9, "set": 9, "sep": 9, "setiembre": 9}
    for language in _LANGUAGES:
        for width in ("wide", "abbreviated"):
            for number, name in get_month_names(width, locale=language).items():
                names.setdefault(fold(name).rstrip("."), number)
    return names


@cache
def _weekdays() -> frozenset[str]:
    return frozenset(
        re.split(r"\W", fold(name))[0]
        for language in _LANGUAGES[:3]
        for width in ("wide", "abbreviated")
        for name in get_day_names(width, locale=language).values()
    )
