"""The currency of a table's amounts."""

from __future__ import annotations

import re
from collections.abc import Sequence

from babel.numbers import get_territory_currencies

from tallyport.core.problems import Kind, Problem
from tallyport.core.text import fold, words_of
from tallyport.tables.numbers import CURRENCY
from tallyport.tables.table import Column, Table
from tallyport.tables.texts import Kind as CellKind
from tallyport.tables.vocabulary import Vocabulary

_SIGNS = {
    **{"R$": "BRL", "US$": "USD", "U$": "USD", "U$S": "USD", "MX$": "MXN", "COL$": "COP"},
    **{"€": "EUR", "£": "GBP", "₱": "PHP", "₹": "INR", "S/": "PEN", "RP": "IDR"},
    **{"₩": "KRW", "₦": "NGN", "₫": "VND", "฿": "THB", "A$": "AUD", "AU$": "AUD", "CA$": "CAD"},
    **{"HK$": "HKD", "NZ$": "NZD", "S$": "SGD"},
}
_WRITTEN_WITH_A_DOLLAR_SIGN = frozenset(
    {"USD", "MXN", "COP", "CLP", "ARS", "UYU", "DOP", "CAD", "AUD", "NZD", "SGD", "HKD", "BRL"}
)


def settle_currency(
    table: Table,
    money: Sequence[Column],
    vocabulary: Vocabulary,
    *,
    told: str | None,
    country: str | None,
) -> tuple[str | None, list[Problem]]:
    home = next(iter(get_territory_currencies(country)), None) if country else None
    marks = {mark for column in money for mark in _marks_in(column)}
    marks |= {mark for column in money for mark in _marks_among(column.name)}
    for column in table.columns:
        names = [token.concepts for token in vocabulary.tokens(column.label)]
        if names and all("currency" in concepts or "code" in concepts for concepts in names):
            codes = column.distinct[column.texts.kinds[column.distinct] > CellKind.ERROR][:20]
            if any("currency" in concepts for concepts in names):
                marks |= {column.texts[code] for code in codes}
    marks = marks or {mark for title in table.titles for mark in _marks_among(title)}
    found = {code for mark in marks if (code := _code_of(mark, home, vocabulary))}
    if len(found) > 1:
        message = (
            f"The amounts are in several currencies ({', '.join(sorted(found))}), which cannot be "
            "added together. Ask for one file for each, and keep them under separate partners."
        )
        return None, [Problem("mixed_currencies", None, message, Kind.MISSING)]
    return told or next(iter(found), home), []


def _marks_in(column: Column) -> list[str]:
    codes = column.distinct[column.texts.kinds[column.distinct] == CellKind.NUMBER]
    marks = column.texts.values.gather(codes).str.extract(f"({CURRENCY})")
    return marks.drop_nulls().unique().to_list()


def _marks_among(text: str) -> list[str]:
    return re.findall(rf"(?<![A-Za-z]){CURRENCY}(?![A-Za-z])", text.replace("S/", ""))


def _code_of(mark: str, home: str | None, vocabulary: Vocabulary) -> str | None:
    mark = fold(mark).upper().replace(".", "").replace(" ", "")
    if mark == "$":
        return home if home in _WRITTEN_WITH_A_DOLLAR_SIGN else "USD"
    if mark == "¥":
        return home if home == "CNY" else "JPY"
    if mark == "RS" or mark.lower() in vocabulary.listed("home_currency"):
        return home
    return _SIGNS.get(mark) or vocabulary.currency_named(mark) or (mark if words_of(mark) else None)
