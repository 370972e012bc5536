"""The figures that a person typed into a commentary, and whether a known value rounds to each."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum, auto
from importlib.resources import files


class Unit(StrEnum):
    COUNT = auto()
    MONEY = auto()
    YEARS = auto()
    PERCENT = auto()
    POINTS = auto()
    """The difference between two percentages."""


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_WORDS = tomllib.loads(files(__package__).joinpath("report_words.toml").read_text("utf-8"))
_POWERS = {word: int(power) for power, words in _WORDS["scales"].items() for word in words}
_MONTH = rf"(?:{_any_of(_WORDS['months'])})\b"
_DATE = (
    r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}|\d\d?/\d{4}"
    rf"|\d\d?(?:st|nd|rd|th|º)? (?:de |of )?{_MONTH}\.?,? (?:de )?20\d\d"
    # Short names of months are words too, as in "12 out of 30".
    rf"|\d\d?(?:st|nd|rd|th|º)? (?:de |of )?(?=\w{{4}}){_MONTH}|{_MONTH} \d\d?, 20\d\d"
)
_FIGURE = (
    r"(?:(?P<sign>(?-i:[A-Z]{0,2}[$€£]|BRL|USD|MXN|EUR|COP|CLP))\s?|(?<!\w))"
    r"(?P<digits>\d+(?:[.,]\d+)*)"
    rf"(?:\s?(?:(?P<percent>{_any_of(_WORDS['percent'])})|(?P<points>{_any_of(_WORDS['points'])})"
    rf"|(?P<scale>{_any_of(_POWERS)}))(?!\w))?"
)


@dataclass(frozen=True, slots=True)
class Typed:
    start: int
    end: int
    units: frozenset[Unit]
    value: Decimal | None
    """To the precision typed. None where its marks are not those of the text's language."""

    def is_rounded(self, known: Decimal, unit: Unit) -> bool:
        """Without regard to sign, which the words around a figure usually carry."""
        if self.value is None or unit not in self.units:
            return False
        half = Decimal(5).scaleb(int(self.value.as_tuple().exponent) - 1)
        return self.value - half <= abs(known) < self.value + half


def typed_figures(
    text: str, *, decimal_mark: str, names: Iterable[str] = (), day_limits: Iterable[int] = ()
) -> Iterator[Typed]:
    """Dates, years, the given names and the limits of bands of days are not figures."""
    limit = f"(?:{_any_of(map(str, day_limits)) or '(?!)'})"
    band = rf"{limit}(?: ?(?:{_any_of(_WORDS['ranges'])}) ?{limit})?\+?[ -]"
    named = _any_of([*_WORDS["terms"], *(name for name in names if re.search(r"[^\W\d]", name))])
    harmless = rf"(?<!\w)(?:{named}|{_DATE}|{band}(?:{_any_of(_WORDS['days'])}))(?!\w|[.,]\d|%)"
    for found in re.finditer(f"{harmless}|{_FIGURE}", text, re.IGNORECASE):
        if found["digits"] and not re.fullmatch(r"20[0-4]\d", found[0]):
            yield _typed(found, decimal_mark)


def _typed(found: re.Match[str], decimal_mark: str) -> Typed:
    power = _POWERS.get((found["scale"] or "").lower(), 0)
    if found["percent"] or found["points"]:
        units, power = {Unit.PERCENT if found["percent"] else Unit.POINTS}, -2
    else:
        units = {Unit.MONEY} if found["sign"] else {Unit.MONEY, Unit.COUNT, Unit.YEARS}
    digits = found["digits"]
    if decimal_mark == ",":
        digits = digits.translate(str.maketrans(".,", ",."))
    is_readable = re.fullmatch(r"(\d{1,18}|\d{1,3}(,\d{3}){1,5})(\.\d{1,8})?", digits)
    value = Decimal(digits.replace(",", "")).scaleb(power) if is_readable else None
    return Typed(found.start(), found.end(), frozenset(units), value)
