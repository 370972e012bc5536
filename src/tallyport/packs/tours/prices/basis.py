"""Whom the price pays for, in what room, and in how large a group."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from tallyport.core.draft import Draft
from tallyport.core.evidence import Evidence
from tallyport.documents.lines import PageRef
from tallyport.packs.tours.flyer import Flyer, once_per_flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.prices.neighbours import said_in
from tallyport.packs.tours.prices.roles import Placed
from tallyport.packs.tours.prices.terms import GROUP, ROOM
from tallyport.packs.tours.prices.wording import (
    GROUP_SIZE,
    HEAD_COUNT,
    SAYS_SEVERAL,
    without_remarks,
)
from tallyport.packs.tours.vocabulary import WORDS

_PER = rf"(?:{WORDS.regex('per')}|/)"
_FOR_ALL_PRICES = re.compile(rf"{WORDS.regex('price')}.{{0,30}}?{WORDS.regex('per')}\s?[a-z]+")
FOR_SEVERAL = re.compile(rf"(?:{WORDS.regex('for')}|{_PER})\s?{HEAD_COUNT.pattern}")
_SHARED = WORDS.pattern("shared", "basis.for_two", "basis.per_group")
_SHORT_LINE = 60


def read_basis(
    flyer: Flyer, printings: list[Placed], draft: Draft, fares: Sequence[Placed] = ()
) -> None:
    """`printings` are the places where the price stands, the most prominent first."""
    at = printings[0].amount.span.evidence()
    sharing = {
        fare.terms[ROOM]: replace(fare.amount.span.evidence(), rule="labelled with its room share")
        for fare in printings
        if ROOM in fare.terms
    }
    dearer = (fare for fare in fares if fare.amount.value > printings[0].amount.value)
    groups = {int(fare.terms[GROUP]) for fare in dearer if GROUP in fare.terms}
    bases = _labelled(printings) or _stated_for_all(flyer) or _implied(printings, fares, groups)
    draft.put("price_basis", next(iter(bases), None), bases.values())
    draft.put("occupancy", next(iter(sharing), None), sharing.values())
    hint = None if bases else _hint_of_sharing(flyer, printings)
    if hint or len(bases) > 1 or "per_group" in bases:
        message = f'is "{at.text}" for one person, for two or for a group? '
        message += f'The flyer says "{hint}". Confirm it.' if hint else "Confirm it."
        draft.doubt("unclear_basis", "price_basis", message, at)
    elif not bases:
        draft.prove("price_basis", "none is claimed, and nothing hints at a couple or a group")
    for fare in printings:
        if GROUP in fare.terms and (GROUP_SIZE.search(fare.label.text) or _falls(fare, groups)):
            draft.put("group_size", int(fare.terms[GROUP]), [fare.amount.span.line.evidence()])
            return


def _labelled(printings: list[Placed]) -> dict[str, Evidence]:
    """What the nearest label of each printing says."""
    found: dict[str, Evidence] = {}
    for fare in printings:
        for part in fare.label.parts:
            if kinds := _bases_in(part):
                at = replace(fare.amount.span.evidence(), rule=f'labelled "{part.strip(" #")}"')
                found = dict.fromkeys(kinds, at) | found
                break
    return found


def _bases_in(text: str) -> list[str]:
    # "Minimum of 5 pax" says how many must go, not whom the price pays for.
    text = GROUP_SIZE.sub(" ", without_remarks(text))
    party = FOR_SEVERAL.search(text)
    rest = HEAD_COUNT.sub(" ", FOR_SEVERAL.sub(" ", text))
    found = {kind: WORDS.pattern(f"basis.{kind}").search(rest) for kind in WORDS.keys("basis")}
    kinds = {kind: match[0] for kind, match in found.items() if match}
    if "per_person" in kinds:
        # It outweighs "total" or "for 2", but not "per couple".
        return [k for k, words in kinds.items() if k == "per_person" or re.match(_PER, words)]
    if party:
        return [{"1": "per_person", "2": "for_two"}.get(party[1], "per_group")]
    return list(kinds)[:1]


@once_per_flyer
def _stated_for_all(flyer: Flyer) -> dict[str, Evidence]:
    """From a statement such as "Rates are per person"."""
    found: dict[str, Evidence] = {}
    for line in flyer.lines:
        if line not in flyer.amounts and (match := _FOR_ALL_PRICES.search(line.folded)):
            found |= dict.fromkeys(_bases_in(match[0]), line.evidence())
    return found


def _implied(
    printings: list[Placed], fares: Sequence[Placed], dearer_groups: set[int]
) -> dict[str, Evidence]:
    rooms = {fare.terms[ROOM] for fare in fares if ROOM in fare.terms}
    for fare in printings:
        at = fare.amount.span.evidence()
        if _falls(fare, dearer_groups):
            return {"per_person": replace(at, rule="it falls as the group grows")}
        if ROOM in fare.terms and not _rises_with_the_room(fare, rooms):
            return {"per_person": replace(at, rule="priced by room share")}
        if WORDS.has("adult", HEAD_COUNT.sub(" ", fare.label.text)):
            return {"per_person": replace(at, rule="priced for an adult")}
    return {}


def _falls(fare: Placed, dearer_groups: set[int]) -> bool:
    """Whether smaller groups pay more."""
    return any(size < int(fare.terms.get(GROUP, 0)) for size in dearer_groups)


def _rises_with_the_room(fare: Placed, rooms: set[str]) -> bool:
    """If every fuller room costs more, the prices are those of whole rooms."""
    fullest_first = WORDS.keys("occupancy")
    return len(rooms) > 1 and fare.terms[ROOM] == max(rooms, key=fullest_first.index) != "twin"


def _hint_of_sharing(flyer: Flyer, printings: list[Placed]) -> str | None:
    """Tours are priced for one unless the page gives a reason to think otherwise."""
    for fare in printings:
        if match := HEAD_COUNT.search(GROUP_SIZE.sub(" ", fare.label.text)):
            return match[0]
    pages = {flyer.lines[0].page, *(fare.amount.span.line.page for fare in printings)}
    for page, words in _words_of_sharing(flyer).items():
        if page is None or page in pages:
            return words
    return next((fare.terms[ROOM] for fare in printings if ROOM in fare.terms), None)


@once_per_flyer
def _words_of_sharing(flyer: Flyer) -> dict[PageRef | None, str]:
    """In the order printed: the first that count on each page, and the first that count on any."""
    found: dict[PageRef | None, str] = {}
    for line in flyer.lines:
        text = without_remarks(said_in(flyer, line))
        is_small_print = flyer.sections.kind_of(line) in (DAY, "notes", "payment", "exclusions")
        if not is_small_print and (match := _SHARED.search(text) or FOR_SEVERAL.search(text)):
            found.setdefault(line.page, match[0])
        if len(text) <= _SHORT_LINE and (match := SAYS_SEVERAL.search(text)):
            found.setdefault(None, match[0])
    return found
