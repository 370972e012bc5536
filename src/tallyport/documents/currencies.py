"""Which currency a printed mark stands for."""

from __future__ import annotations

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from importlib.resources import files

from babel.numbers import get_territory_currencies

from tallyport.core.text import fold

_TABLE = tomllib.loads((files("tallyport.documents") / "currencies.toml").read_text("utf-8"))

MARKS: dict[str, list[str]] = defaultdict(list)
for _code, _entry in _TABLE.items():
    for _mark in (_code, *_entry["marks"]):
        if _code not in (_codes := MARKS[fold(_mark).replace(" ", "")]):
            _codes.append(_code)
MARKS = dict(MARKS)

_PRINTED = {fold(mark) for code, entry in _TABLE.items() for mark in (code, *entry["marks"])}
_ANY_MARK = "|".join(
    r"\s?".join(map(re.escape, re.findall(r"[a-z]+|\S", mark)))
    for mark in sorted(_PRINTED, key=lambda mark: (-len(mark), mark))
)
# No word ends like these, so they count even where the space before them was lost.
_GLUED = "|".join(code.lower() for code in _TABLE if code == "USD" or not set(code) & set("AEIOUY"))
_APART = r"(?:(?<![a-z])|(?<=\dx))"
CURRENCY = rf"(?:{_APART}(?:{_ANY_MARK})|(?:{_GLUED})(?=\s?\d)|[$€£₱₹])(?![a-z])"
"""A regex for any mark in folded text."""

_CURRENCY = re.compile(CURRENCY)
_DIALLED = {str(entry["dial"]): code for code, entry in _TABLE.items() if "dial" in entry}
_TELEPHONE = re.compile(rf"\+\s?\(?({'|'.join(_DIALLED)})(?:[\s().-]{{0,2}}\d){{7}}")
# A currency's code starts with its country's. A bare ".co" is sold to anyone.
_DOMAINS = {code[:2].lower(): code for code in _TABLE}
_DOMAIN = re.compile(rf"[a-z\d]\.(?:com?|net|org|tur)\.({'|'.join(_DOMAINS)})(?![a-z])")


def marks_in(folded: str) -> list[str]:
    """The keys of `MARKS` that the text has, with or without a sum."""
    return [re.sub(r"\s", "", mark) for mark in _CURRENCY.findall(folded)]


def codes_of(marks: Iterable[str]) -> list[str]:
    """The currencies that all the marks can mean."""
    first, *others = [MARKS.get(mark, []) for mark in marks] or [[]]
    return [code for code in first if all(code in codes for codes in others)]


def currencies_at_address(folded: str) -> list[str]:
    """Those of the countries that the text's telephone numbers and web addresses are in."""
    dialled = [_DIALLED[code] for code in _TELEPHONE.findall(folded)]
    return dialled + [_DOMAINS[ending] for ending in _DOMAIN.findall(folded)]


@cache
def home_currency(country: str | None) -> str | None:
    return next(iter(get_territory_currencies(country)), None) if country else None


def rough_usd(value: Decimal, code: str) -> float | None:
    return float(value) / _TABLE[code]["per_usd"] if code in _TABLE else None
