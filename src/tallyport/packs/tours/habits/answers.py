"""Questions that the rules ask of every flyer of a design, and that have one answer for all."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from tallyport.core.draft import Draft, Values
from tallyport.core.problems import Problem
from tallyport.core.text import fold
from tallyport.documents.learning.design import Habit, Spot
from tallyport.documents.learning.sheet import Sheet
from tallyport.packs.tours.habits.doubts import Lessons, question_at_its_place, settle, spot_of
from tallyport.packs.tours.habits.price import is_priced_as
from tallyport.packs.tours.prices.currency import is_plausible
from tallyport.packs.tours.prices.wording import SAYS_SEVERAL

_BASES = {"per_person": "one person", "for_two": "two", "per_group": "a group", "": ""}


def learn_answers(sheet: Sheet, draft: Draft, approved: Values) -> Lessons:
    lessons: Lessons = []
    doubt = draft.raised("no_duration")
    if doubt and not (doubt.place or _has_duration(draft.values) or _has_duration(approved)):
        lessons.append(_habit(doubt, "", "Its flyers print no duration."))
    if approved.get("price_from") != draft.values.get("price_from"):
        return lessons
    if (doubt := draft.raised("unlabelled_price")) and (spot := spot_of(sheet, doubt.place)):
        lessons.append(_habit(doubt, "", f"The amount {spot.describe()} is the price.", spot))
    if (doubt := draft.raised("unclear_basis")) and (spot := spot_of(sheet, doubt.place)):
        basis = approved.get("price_basis") or ""
        whom = f"is for {_BASES[basis]}" if basis else "does not say whom it is for"
        habit = _habit(doubt, basis, f"The price {whom}.", spot)
        lessons.append(habit.model_copy(update={"printed": _sharing(sheet, draft)}))
    if (doubt := draft.raised("unclear_currency")) and (code := approved.get("currency")):
        sign = _sign(doubt)
        sentence = f'"{sign}" means {code}.' if sign else f"A price with no sign is in {code}."
        lessons.append(_habit(doubt, code, sentence).model_copy(update={"printed": sign}))
    return lessons


def apply_answers(sheet: Sheet, draft: Draft, habits: Sequence[Habit]) -> None:
    for habit in habits:
        doubt = draft.raised(habit.kind)
        if not doubt or not _is_answered(doubt, habit, sheet, draft):
            continue
        if habit.value:
            places = [replace(doubt.place, rule="learnt layout")] if doubt.place else []
            draft.put(habit.field, habit.value, places)
        settle(draft, doubt, habit)


def _is_answered(doubt: Problem, habit: Habit, sheet: Sheet, draft: Draft) -> bool:
    if habit.question != question_at_its_place(doubt):
        return False
    if habit.kind == "no_duration":
        return not _has_duration(draft.values)
    if habit.kind == "unclear_currency":
        is_fair = is_plausible(draft.values["price_from"], habit.value, draft)
        return is_fair and habit.printed == _sign(doubt)
    spot = spot_of(sheet, doubt.place)
    if habit.kind == "unclear_basis" and habit.printed != _sharing(sheet, draft):
        return False
    is_ours = habit.kind in ("unclear_basis", "unlabelled_price")
    return bool(is_ours and spot and is_priced_as(spot, habit.spots[0]))


def _habit(doubt: Problem, value: str, sentence: str, *spots: Spot) -> Habit:
    return Habit(
        kind=doubt.code,
        field=doubt.field or "",
        sentence=sentence,
        question=question_at_its_place(doubt),
        value=value,
        spots=spots,
    )


def _has_duration(values: Values) -> bool:
    return bool(values.get("days") or values.get("nights"))


def _sign(doubt: Problem) -> str:
    return re.sub(r"[\d\s.,]", "", fold(doubt.place.text)) if doubt.place else ""


def _sharing(sheet: Sheet, draft: Draft) -> str:
    """What the rules made of the basis, and every word on the flyer for two or for a group."""
    words = {found for line in sheet.layout.lines for found in SAYS_SEVERAL.findall(line.folded)}
    return ", ".join([draft.values.get("price_basis") or "", *sorted(words)])
