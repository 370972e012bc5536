"""Whether 05/10 is in October or in May."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from tallyport.documents.date_tokens import languages_of
from tallyport.documents.dates import Mention
from tallyport.documents.weekdays import fits_its_weekday

MONTH_FIRST_COUNTRIES = ("US", "PH")
_LEAST_SEQUENCE = 4

Readings = Mapping[bool, Sequence[Mention]]
"""A document's numeric dates, by whether they were read with the day first."""


class DayOrder(NamedTuple):
    day_first: bool
    proven: bool


def settle_order(
    readings: Readings,
    *,
    shown: set[bool],
    lengths: Collection[int],
    spoken: Collection[str],
    country: str | None,
) -> DayOrder:
    """`shown` are the orders of the dates that can be read only one way.

    `lengths` are the numbers of days that the document says a range has.
    """
    usual = country not in MONTH_FIRST_COUNTRIES
    weekdays = {order for order, found in readings.items() if _fit_their_weekdays(found)}
    ranges = {
        order for order, found in readings.items() if any(m.lasts_about(lengths) for m in found)
    }
    proofs = shown.union(*(orders for orders in (weekdays, ranges) if len(orders) == 1))
    if proofs:
        return DayOrder(*((proofs.pop(), True) if len(proofs) == 1 else (usual, False)))
    steps_back = {order: _steps_back(found) for order, found in readings.items()}
    if steps_back[usual] > steps_back[not usual]:
        return DayOrder(usual, proven=False)
    is_native = not languages_of(country).isdisjoint(spoken)
    in_sequence = len(readings[usual]) >= _LEAST_SEQUENCE and not steps_back[usual]
    return DayOrder(usual, is_native or (in_sequence and steps_back[not usual] > 1))


def _fit_their_weekdays(mentions: Sequence[Mention]) -> bool:
    return {fits_its_weekday(m, m.year) for m in mentions if m.year} - {None} == {True}


def _steps_back(mentions: Sequence[Mention]) -> int:
    days = list(dict.fromkeys(mention.start[:2] for mention in mentions))
    return sum(later < earlier for earlier, later in pairwise(days))
