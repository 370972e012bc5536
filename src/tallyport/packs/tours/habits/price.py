"""Which amount of a design is the price, and which only look like it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from tallyport.core.draft import Draft, Values
from tallyport.core.evidence import Evidence
from tallyport.documents.learning.design import Habit, Spot
from tallyport.documents.learning.drafting import not_on_the_page
from tallyport.documents.learning.likeness import alike, is_in_place
from tallyport.documents.learning.masking import without
from tallyport.documents.learning.sheet import Sheet
from tallyport.documents.learning.tutors import Case
from tallyport.packs.tours.habits.doubts import Lessons, misfit, spot_of

_PRICE, _MOVED = "price", "price_moved"
_OF_THE_PRICE = ("price_from", "currency", "price_basis", "occupancy", "group_size", "departures")
_MOST_SET_ASIDE = 4
_Amount = tuple[Decimal, Evidence, Spot]


def learn_price(case: Case, approved: Values) -> Lessons:
    """Sets amounts aside one by one, until the rules come to the approved price unaided."""
    price, draft, sheet = approved.get("price_from"), case.draft, case.sheet
    if not _in_the_way(draft, price):
        return []
    amounts = _amounts(sheet, draft)
    if not (own := [spot for value, _, spot in amounts if value == price]):
        return [not_on_the_page("price", price)]
    aside: dict[Evidence, Spot] = {}
    while (places := _in_the_way(draft, price)) and len(aside) < _MOST_SET_ASIDE:
        for place in places:
            other = spot_of(sheet, place)
            if not (other and caption(other)) or any(_has_caption(one, other) for one in own):
                return [f'"{place.text}" has no label of its own, so it taught nothing.']
            if _contradicts(place, other, price, own, amounts):
                return [
                    f'"{place.text}" may be a misprint in that one flyer, so it taught nothing.'
                ]
            aside[place] = other
        if len(drafts := case.read(without(sheet.parts, list(aside)))) != 1:
            break
        draft = drafts[0]
    if draft.values.get("price_from") != price or _in_the_way(draft, price):
        return [f'Nothing tells the price "{price}" from the other amounts, so it taught nothing.']
    spot = spot_of(sheet, draft.evidence["price_from"][0]) or own[0]
    others = " or ".join(dict.fromkeys(f'"{caption(one)}"' for one in aside.values()))
    where = f'by "{caption(spot)}"' if caption(spot) else spot.describe()
    return [
        Habit(
            kind=_PRICE if case.draft.values.get("price_from") == price else _MOVED,
            field="price_from",
            sentence=f"The price stands {where}, and the amount by {others} is not the price.",
            spots=(spot,),
            in_place_of=tuple(aside.values()),
        )
    ]


def apply_price(case: Case, draft: Draft, habits: Sequence[Habit]) -> None:
    own = [habit for habit in habits if habit.kind in (_PRICE, _MOVED)]
    if not own:
        return
    sheet, price = case.sheet, draft.values.get("price_from")
    others = [other for habit in own for other in habit.in_place_of]
    aside = [
        place
        for _, place, spot in _amounts(sheet, draft)
        if any(_has_caption(spot, other) and spot.page == other.page for other in others)
    ]
    is_taken = any(place in aside for place in draft.evidence.get("price_from", []))
    if not (aside and (is_taken or _in_the_way(draft, price))):
        if any(h.kind == _MOVED for h in own) and not _stands_as(sheet, draft, own):
            misfit(draft, "price_from", "price")
        return
    again = case.read(without(sheet.parts, aside))
    if len(again) != 1 or not (habit := _stands_as(sheet, again[0], own)):
        misfit(draft, "price_from", "price")
        return
    _take_prices(draft, again[0])
    draft.prove("price_from", habit.sentence)


def caption(spot: Spot) -> str:
    return spot.label or spot.after or spot.above


def is_priced_as(spot: Spot, learnt: Spot) -> bool:
    """A title or a date over a price changes with each flyer, so there its place must do."""
    if spot.label or learnt.label:
        return alike(spot.label, learnt.label)
    if spot.after or learnt.after:
        return alike(spot.after, learnt.after)
    return alike(spot.above, learnt.above) or is_in_place(spot, learnt)


def _contradicts(
    place: Evidence, other: Spot, price: Any, own: Sequence[Spot], amounts: Sequence[_Amount]
) -> bool:
    """A cover and an inner page that differ, or two amounts a digit apart in their last place."""
    is_a_slip = any(at == place and 0 < abs(value - price) < 10 for value, at, _ in amounts)
    return is_a_slip or other.page != min(spot.page for spot in own)


def _has_caption(spot: Spot, learnt: Spot) -> bool:
    return alike(caption(spot), caption(learnt))


def _stands_as(sheet: Sheet, draft: Draft, habits: Sequence[Habit]) -> Habit | None:
    spots = list(filter(None, (spot_of(sheet, at) for at in draft.evidence.get("price_from", []))))
    return next((h for h in habits if any(is_priced_as(one, h.spots[0]) for one in spots)), None)


def _amounts(sheet: Sheet, draft: Draft) -> list[_Amount]:
    return [
        (Decimal(one.value), one.evidence, spot)
        for one in draft.candidates
        if one.field == "price_from" and (spot := spot_of(sheet, one.evidence))
    ]


def _in_the_way(draft: Draft, price: Decimal | None) -> list[Evidence]:
    """What the rules took for the price in place of this one, or set against it."""
    if draft.values.get("price_from") != price:
        return draft.evidence.get("price_from", [])
    doubts = (draft.raised(code) for code in ("rival_price", "unplaced_amount"))
    return [doubt.place for doubt in doubts if doubt and doubt.place]


def _take_prices(draft: Draft, again: Draft) -> None:
    """The rest stays as it was read, since an amount set aside may be a fee or a child's fare."""
    for name in _OF_THE_PRICE:
        for ours, theirs in (
            (draft.values, again.values),
            (draft.evidence, again.evidence),
            (draft.proofs, again.proofs),
        ):
            ours.pop(name, None)
            ours |= {name: theirs[name]} if name in theirs else {}
    kept = [doubt for doubt in draft.doubts if doubt.field not in _OF_THE_PRICE]
    draft.doubts = kept + [doubt for doubt in again.doubts if doubt.field in _OF_THE_PRICE]
    taken = draft.evidence.get("price_from", [])
    draft.candidates = [
        replace(one, chosen=one.evidence in taken) if one.field == "price_from" else one
        for one in draft.candidates
    ]
