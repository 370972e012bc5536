"""Where a design lists its departures, and in which order it writes day and month."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date

from tallyport.core.draft import Draft, Values
from tallyport.core.geometry import Box
from tallyport.documents.learning.design import Habit, Spot
from tallyport.documents.learning.likeness import alike
from tallyport.documents.learning.sheet import Sheet
from tallyport.packs.tours.habits.doubts import Lessons, question_at_its_place, settle, spot_of

_ORDER, _LIST = "unclear_day_order", "unlabelled_dates"
_DAY_FIRST, _MONTH_FIRST = "day first", "month first"


def learn_dates(sheet: Sheet, draft: Draft, approved: Values) -> Lessons:
    lessons: Lessons = []
    rows, starts = draft.values.get("departures") or [], _starts(approved.get("departures") or [])
    swapped = _swapped(draft)
    is_as_read, is_swapped = (bool(one) and _starts(one) == starts for one in (rows, swapped))
    if (taken := _order_taken(draft)) and is_as_read != is_swapped:
        order = taken if is_as_read else ({_DAY_FIRST, _MONTH_FIRST} - {taken}).pop()
        sentence = f"Dates in figures are written {order}."
        lessons.append(Habit(kind=_ORDER, field="departures", sentence=sentence, value=order))
    doubt = draft.raised(_LIST)
    if doubt and (is_as_read or is_swapped) and (spot := _list(sheet, draft)):
        lessons.append(
            Habit(
                kind=_LIST,
                field="departures",
                sentence=f"The dates {spot.describe()} are the departures.",
                question=question_at_its_place(doubt),
                spots=(spot,),
            )
        )
    return lessons


def apply_dates(sheet: Sheet, draft: Draft, habits: Sequence[Habit]) -> None:
    for habit in habits:
        doubt = draft.raised(habit.kind)
        if doubt and habit.kind == _LIST and habit.question == question_at_its_place(doubt):
            if (spot := _list(sheet, draft)) and _is_the_list(spot, habit.spots[0]):
                settle(draft, doubt, habit)
        elif doubt and habit.kind == _ORDER and (taken := _order_taken(draft)):
            rows = draft.values["departures"] if taken == habit.value else _swapped(draft)
            if rows:
                draft.values["departures"] = rows
                settle(draft, doubt, habit)


def _starts(rows: Sequence[Values]) -> set[date]:
    return {row["start"] for row in rows}


def _order_taken(draft: Draft) -> str | None:
    doubt = draft.raised(_ORDER)
    if not (doubt and doubt.place and (pair := re.match(r"(\d+)\D(\d+)", doubt.place.text))):
        return None
    read = {(day.day, day.month) for day in _starts(draft.values.get("departures") or [])}
    first, second = map(int, pair.groups())
    if ((first, second) in read) == ((second, first) in read):
        return None
    return _DAY_FIRST if (first, second) in read else _MONTH_FIRST


def _swapped(draft: Draft) -> list[Values]:
    """Day for month. Only of whole dates in figures, since a year may hang on the order."""
    texts = [one.value for one in draft.candidates if one.field == "departures" and one.chosen]
    whole = r"\d\d?[/.-]\d\d?[/.-]\d{2,4}"
    if not all(re.fullmatch(rf"{whole}(?:\D+{whole})?", text) for text in texts):
        return []
    try:
        rows = [
            row | {n: date(d.year, d.day, d.month) for n in ("start", "end") if (d := row.get(n))}
            for row in draft.values.get("departures") or []
        ]
    except ValueError:
        return []
    return sorted(rows, key=lambda row: row["start"])


def _list(sheet: Sheet, draft: Draft) -> Spot | None:
    """The first date's spot, with the box of them all. None if any other date lacks a role."""
    dates = [one for one in draft.candidates if one.field == "departures"]
    roles = {one.role for one in dates if one.chosen}
    spots = [spot_of(sheet, one.evidence) for one in dates if one.chosen]
    placed = sorted(filter(None, spots), key=lambda spot: (spot.page, spot.box.top))
    doubt = draft.raised(_LIST)
    is_listed = any(one.chosen and doubt and one.evidence == doubt.place for one in dates)
    if not is_listed or len(placed) < len(spots) or placed[0].page != placed[-1].page:
        return None
    # Words beside a later date may give it another meaning.
    if len(roles) > 1 or any(spot.label != placed[0].label or spot.after for spot in placed):
        return None
    return placed[0].model_copy(update={"box": Box.around(spot.box for spot in placed)})


def _is_the_list(spot: Spot, learnt: Spot) -> bool:
    def agree(one: str, other: str) -> bool:
        return one == other or alike(one, other)

    is_inside = spot.box.share_inside(learnt.box.padded(x=0.1, y=0.15)) > 0.99
    # A heading in type no larger than the dates is about them. A larger line is a title or a price.
    is_headed_alike = agree(spot.above, learnt.above) or not (spot.is_headed or learnt.is_headed)
    return (
        spot.page == learnt.page
        and is_inside
        and agree(spot.label, learnt.label)
        and is_headed_alike
    )
