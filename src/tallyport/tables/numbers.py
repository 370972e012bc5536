"""Numbers as people write them, read with either decimal mark."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import TYPE_CHECKING

import polars as pl

if TYPE_CHECKING:
    from tallyport.core.layouts import Mark

CURRENCY = (
    r"(?:[A-Z]{0,3}\$[A-Z]?|[€£¥₱₹₩₦₫฿]|S/\.?|Rs\.?|Rp\.?|Php"
    r"|AED|ARS|AUD|BOB|BRL|CAD|CHF|CLP|CNY|COP|CRC|DOP|EUR|GBP|GTQ|IDR|INR|JPY|KES|MXN|MYR"
    r"|NGN|NZD|PEN|PHP|PYG|SGD|THB|USD|UYU|ZAR)"
)
_DRESSED = (
    rf"^(?<before>[-−+( ]*(?:{CURRENCY})?[-−+( ]*)(?<digits>[0-9.,][0-9.,' ]*?)"
    rf"(?<after> ?(?:%|{CURRENCY})? ?(?:[-−)]|CR|DR)?)$"
)
_EXPONENT = r"^-?[0-9]([.,][0-9]{1,17})?[eE][-+]0[0-9]$"
"""Spreadsheets shorten only larger numbers than these, and lose their digits in doing so."""
_LAKHS = r"|[1-9][0-9]?(,[0-9]{2}){1,4},[0-9]{3}"
MOST_DIGITS = 20


def plain_numbers(texts: pl.Series) -> dict[Mark, pl.Series]:
    """Each text as `-1234.5` under each decimal mark, or null where it cannot be read so."""
    short = texts.str.contains(_EXPONENT).arg_true()
    if len(short):
        # With no three decimals, which could be read as thousands.
        full = [f"{Decimal(text.replace(',', '.')):.12f}" for text in texts.gather(short)]
        texts = texts.clone().scatter(short, [re.sub(r"(?<=\.\d{4})0+$", "", t) for t in full])
    parts = texts.str.replace_all("[\u00a0\u202f\u2009]", " ").str.extract_groups(_DRESSED)
    before, digits, after = pl.col("before"), pl.col("digits"), pl.col("after")
    balanced = before.str.contains("(", literal=True) == after.str.contains(")", literal=True)
    negative = before.str.contains("[-−(]") | after.str.contains("[-−]|CR$")
    sign = pl.when(negative).then(pl.lit("-")).otherwise(pl.lit(""))

    def read(mark: Mark) -> pl.Expr:
        group = "[,' ]" if mark == "." else "[.' ]"
        whole = rf"[0-9]{{1,{MOST_DIGITS}}}|[1-9][0-9]{{0,2}}({group}[0-9]{{3}}){{1,5}}"
        whole += _LAKHS if mark == "." else ""
        valid = digits.str.contains(rf"^(({whole})([{mark}][0-9]+)?|[{mark}][0-9]+)$")
        bare = digits.str.replace_all(group, "").str.replace(",", ".", literal=True)
        return pl.when(valid & balanced).then(sign + bare).alias(mark)

    frame = parts.struct.unnest().select(read("."), read(","))
    return {".": frame["."], ",": frame[","]}


def to_decimals(plain: pl.Series, *, least_scale: int) -> pl.Series:
    """With as many places as the numbers have, up to ten."""
    places = plain.str.extract(r"\.([0-9]*[1-9])").str.len_bytes().max()
    scale = min(max(least_scale, places if isinstance(places, int) else 0), 10)
    return plain.cast(pl.Decimal(38, scale), strict=False)
