"""Which currency a printed mark stands for."""

from __future__ import annotations

import re
import tomllib
from collections import defaultdict
from decimal import Decimal
from functools import cache
from importlib.resources import files

from babel.numbers import get_territory_currencies

from tallyport.core.text import fold

_TABLE = tomllib.loads((files("tallyport.documents") / "currencies.toml").read_text("utf-8"))

MARKS: dict[str, list[str]] = defaultdict(list)
for _code, _entry in _TABLE.items():
    for _mark in (_code, *_entry["marks"]):
        MARKS[fold(_mark).replace(" ", "")].append(_code)
MARKS = dict(MARKS)

_ANY_MARK = "|".join(
    r"\s?".join(map(re.escape, re.findall(r"[a-z]+|.", mark)))
    for mark in sorted(MARKS, key=len, reverse=True)
)
CURRENCY = rf"(?:(?<![a-z])(?:{_ANY_MARK})|[$€£₱₹])(?![a-z])"
"""A regex for any mark in folded text."""


@cache
def home_currency(country: str | None) -> str | None:
    return next(iter(get_territory_currencies(country)), None) if country else None


def readings_of(mark: str, *, country: str | None) -> list[str]:
    """What the mark can mean for a sender in that country, likeliest first."""
    codes = MARKS[mark]
    if len(codes) == 1 or not country:
        return codes
    home = home_currency(country)
    # Travel is quoted in US dollars everywhere, also where "$" is the local sign.
    return [code for code in dict.fromkeys((home, "USD")) if code in codes] or codes


def rough_usd(value: Decimal, code: str) -> float | None:
    return float(value) / _TABLE[code]["per_usd"] if code in _TABLE else None
