"""Finding the figures in a text, and those of them that an offer does not bear out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from babel.dates import get_month_names

from tallyport.app.features.catalogue.posts.kinds import LINK
from tallyport.app.features.catalogue.posts.occasions import bookable
from tallyport.app.features.catalogue.posts.words import WORDS
from tallyport.core.plain import Json
from tallyport.core.text import fold
from tallyport.documents.currencies import CURRENCY, MARKS
from tallyport.documents.numbers import parse_number

Claim = tuple[str, object]
"""A unit and a value: ("PHP", 34800), ("days", 5), ("date", (10, 5)). A bare number has no unit."""

_MONTHS = {
    fold(name).rstrip("."): number
    for language in WORDS["templates"]
    for width in ("wide", "abbreviated")
    for number, name in get_month_names(width, locale=language[:2]).items()
}
_MONTH = rf"(?:{'|'.join(_MONTHS)})(?![a-z])"
_UNIT = {
    name: rf"(?:{'|'.join(map(re.escape, words))})(?![a-z])"
    for name, words in WORDS["units"].items()
}
_DAY = r"\d\d?(?![\d%]|[.,]\d)"
_DAYS = rf"{_DAY}(?: ?[-–] ?{_DAY})?"
_FIGURE = re.compile(
    rf"(?P<slashed>{_DAY}/{_DAY})"
    rf"|(?P<days_first>{_DAYS})(?: ?{_UNIT['before_a_month']}){{0,2}} ?(?P<month_last>{_MONTH})"
    rf"|(?<![a-z])(?P<month_first>{_MONTH})\.? (?P<days_last>{_DAYS})"
    rf"|(?:(?P<mark>{CURRENCY})\s?)?(?P<number>\d{{1,18}}(?:[.,]\d{{1,18}}){{0,6}})"
    rf"(?P<thousands> ?{_UNIT['thousands']})?(?(mark)|(?:\s?(?:(?P<percent>{_UNIT['percent']})"
    rf"|(?P<days>{_UNIT['days']})|(?P<nights>{_UNIT['nights']})|(?P<last_mark>{CURRENCY})(?!\d)))?)"
)
_TAG = re.compile(r"[#@]\w+")
_NOT_FIGURES = ("id", "path", "photo", "departures", "categories")


@dataclass(frozen=True, slots=True)
class Figure:
    printed: str
    readings: list[set[Claim]]
    """It is right if all the claims of any one reading are."""
    is_money: bool = False


def figures_in(text: str) -> Iterator[Figure]:
    """The digits in a link are no figures; nor are those in a hashtag, short of a price."""
    text = LINK.sub(" ", text)
    tagged = {at for tag in _TAG.finditer(text) for at in range(*tag.span())}
    for found in _FIGURE.finditer(fold(text)):
        is_money = bool(found["mark"] or found["last_mark"])
        if is_money or found.start() not in tagged:
            yield Figure(text[found.start() : found.end()], _readings(found), is_money)


def unfounded(text: str, offer: Json, *, given: list[str]) -> list[str]:
    """`given` are the placeholders' present values, which are right by construction."""
    known = set(_claims_of(offer))
    for value in sorted(filter(None, given), key=len, reverse=True):
        known |= set(_claims_in(value))
        text = re.sub(rf"(?<![\d.,]){re.escape(value)}(?![.,]?\d)", "\n", text)
    known |= {("", value) for unit, value in known if unit != "date"}
    wrong = (one for one in figures_in(text) if not any(r <= known for r in one.readings))
    return list(dict.fromkeys(figure.printed for figure in wrong))


def _readings(found: re.Match[str]) -> list[set[Claim]]:
    if found["slashed"]:
        first, second = map(int, found["slashed"].split("/"))
        return [{("date", (first, second))}, {("date", (second, first))}]
    if month := found["month_first"] or found["month_last"]:
        days = re.findall(r"\d+", found["days_first"] or found["days_last"])
        return [{("date", (_MONTHS[month], int(day))) for day in days}]
    value = parse_number(found["number"], times=1000 if found["thousands"] else 1)[0]
    if mark := found["mark"] or found["last_mark"]:
        return [{(code, value)} for code in MARKS.get("".join(mark.split()), [])]
    return [{(next((unit for unit in ("percent", "days", "nights") if found[unit]), ""), value)}]


def _claims_in(text: str) -> Iterator[Claim]:
    return (claim for one in figures_in(text) for reading in one.readings for claim in reading)


def _claims_of(offer: Json) -> Iterator[Claim]:
    """A date that is sold out bears nothing out."""
    yield from ((unit, offer[unit]) for unit in ("days", "nights"))
    for row in bookable(offer).values():
        yield offer["currency"], Decimal(row["price"])
        for day in map(date.fromisoformat, filter(None, (row["start"], row["end"]))):
            yield from (("date", (day.month, day.day)), ("", day.day), ("", day.year))
    rest = {name: value for name, value in offer.items() if name not in _NOT_FIGURES}
    yield from _claims_within(rest, offer["currency"])


def _claims_within(value: Any, currency: str) -> Iterator[Claim]:
    if isinstance(value, dict):
        yield from _claims_within(list(value.values()), value.get("currency") or currency)
    elif isinstance(value, list):
        for item in value:
            yield from _claims_within(item, currency)
    elif isinstance(value, str):
        is_amount = re.fullmatch(r"[0-9]+(\.[0-9]+)?", value)
        yield from [(currency, Decimal(value))] if is_amount else _claims_in(value)
    elif type(value) is int:
        yield "", value
