"""Whom the price pays for, in what room, and in how large a group."""

from __future__ import annotations

import re
from dataclasses import replace

from tallyport.core.draft import Draft
from tallyport.core.evidence import Evidence
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.labels import GROUP_SIZE
from tallyport.packs.tours.prices.roles import Placed
from tallyport.packs.tours.vocabulary import WORDS, first_kind

_FOR_ALL_PRICES = re.compile(rf"{WORDS.regex('price')}.{{0,16}}{WORDS.regex('per')}\s?[a-z]+")


def read_basis(flyer: Flyer, printings: list[Placed], draft: Draft) -> None:
    """`printings` are the places where the price stands, the most prominent first."""
    sharing = _labelled("occupancy", printings)
    bases = _labelled("basis", printings) or _stated_for_all(flyer)
    if sharing and not bases:
        bases = {"per_person": replace(next(iter(sharing.values())), rule="priced by room share")}
    draft.put("price_basis", next(iter(bases), None), bases.values())
    draft.put("occupancy", next(iter(sharing), None), sharing.values())
    if len(bases) != 1 or "per_group" in bases:
        at = printings[0].amount.span.evidence()
        message = f'is "{at.text}" for one person, for two or for a group? Confirm it.'
        draft.doubt("unclear_basis", "price_basis", message, at)
    for fare in printings:
        if match := GROUP_SIZE.search(fare.label.text):
            draft.put("group_size", int(match[1] or match[2]), [fare.amount.span.line.evidence()])
            return


def _labelled(table: str, printings: list[Placed]) -> dict[str, Evidence]:
    """What the nearest label of each printing says."""
    found: dict[str, Evidence] = {}
    for fare in printings:
        for part in fare.label.parts:
            # "Minimum of 5 pax" says how many must go, not whom the price pays for.
            if kind := first_kind(table, GROUP_SIZE.sub(" ", part)):
                rule = f'labelled "{part.strip(" #")}"'
                found.setdefault(kind, replace(fare.amount.span.evidence(), rule=rule))
                break
    return found


def _stated_for_all(flyer: Flyer) -> dict[str, Evidence]:
    """From a statement such as "Rates are per person"."""
    found = {}
    for line in flyer.lines:
        match = line not in flyer.amounts and _FOR_ALL_PRICES.search(line.folded)
        if match and (kind := first_kind("basis", match[0])):
            found[kind] = line.evidence()
    return found
