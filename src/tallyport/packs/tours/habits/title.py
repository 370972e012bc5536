"""Which lines of a design are the title."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from rapidfuzz import fuzz

from tallyport.core.draft import Draft, Values
from tallyport.core.evidence import Candidate, Evidence
from tallyport.core.text import squash
from tallyport.documents.learning.design import Habit, Spot
from tallyport.documents.learning.drafting import not_on_the_page
from tallyport.documents.learning.likeness import is_in_place
from tallyport.documents.learning.sheet import Sheet
from tallyport.packs.tours.habits.doubts import Lessons, misfit, question, settle, spot_of

_CONFIRMED, _MOVED = "title_confirmed", "title_moved"
_MOST_LINES = 3


def learn_title(sheet: Sheet, draft: Draft, approved: Values) -> Lessons:
    title, read = approved.get("title") or "", draft.values.get("title") or ""
    if squash(title) == squash(read):
        if not (doubt := draft.raised("unclear_title")):
            return []
        return _habit(_CONFIRMED, sheet, draft.evidence["title"], asked=question(doubt, about=read))
    options = _headlines(draft)
    blocks = (one for size in range(1, _MOST_LINES + 1) for one in combinations(options, size))
    best = max(blocks, key=lambda block: _likeness(block, title), default=())
    if _likeness(best, title) < 90:
        return [not_on_the_page("title", title)]
    places = [one.evidence for one in best]
    # A corrected spelling says nothing about the next title's.
    taken = draft.evidence.get("title", [])
    return [] if set(places) == set(taken) else _habit(_MOVED, sheet, places, taken=taken)


def apply_title(sheet: Sheet, draft: Draft, habits: Sequence[Habit]) -> None:
    # Flyers that share a footer may set their titles anywhere, so the mistake must be the same.
    taken = _spots(sheet, draft.evidence.get("title", []))
    moved = [
        habit
        for habit in habits
        if habit.kind == _MOVED
        if any(is_in_place(one, wrong) for one in taken for wrong in habit.in_place_of)
    ]
    for habit in moved:
        if block := _block_at(sheet, draft, habit.spots):
            _take(sheet, draft, block, habit)
            return
    if moved:
        misfit(draft, "title", "title")
    elif doubt := draft.raised("unclear_title"):
        places = draft.evidence.get("title", [])
        asked = question(doubt, about=draft.values.get("title", ""))
        for habit in habits:
            is_asked = (habit.kind, habit.question) == (_CONFIRMED, asked)
            is_there = len(taken) == len(habit.spots) and all(map(is_in_place, taken, habit.spots))
            if is_asked and is_there and all(_is_read_twice(sheet, one) for one in places):
                settle(draft, doubt, habit)
                return


def _habit(
    kind: str,
    sheet: Sheet,
    places: Sequence[Evidence],
    *,
    asked: str = "",
    taken: Sequence[Evidence] = (),
) -> Lessons:
    spots = _spots(sheet, places)
    if not spots or len(spots) < len(places):
        return []
    sentence = f"The title stands {spots[0].box.centre_y:.0%} of the way down the page."
    return [
        Habit(
            kind=kind,
            field="title",
            sentence=sentence,
            question=asked,
            spots=spots,
            in_place_of=_spots(sheet, taken),
        )
    ]


def _spots(sheet: Sheet, places: Sequence[Evidence]) -> tuple[Spot, ...]:
    return tuple(filter(None, (spot_of(sheet, place) for place in places)))


def _headlines(draft: Draft) -> list[Candidate]:
    options = [one for one in draft.candidates if one.field == "title" and one.evidence.box]
    return sorted(options, key=lambda one: (one.evidence.page, (one.evidence.box or (0, 0))[1]))


def _likeness(block: Sequence[Candidate], title: str) -> float:
    return fuzz.ratio(squash("".join(one.value for one in block)), squash(title))


def _block_at(sheet: Sheet, draft: Draft, spots: Sequence[Spot]) -> list[Candidate]:
    """A line for each learnt one. With a line more or fewer, it is for a person to say."""
    placed = {one: spot for one in _headlines(draft) if (spot := spot_of(sheet, one.evidence))}
    block = [one for one in placed if any(is_in_place(placed[one], spot) for spot in spots)]
    lines = {span.line for one in block if (span := sheet.span_at(one.evidence))}
    runs_on = any(
        other not in lines and 0.8 < other.size / line.size < 1.25
        for line in lines
        for other in sheet.layout.around(line, x=2, y=1.3)
    )
    return block if len(block) == len(spots) and not runs_on else []


def _take(sheet: Sheet, draft: Draft, block: Sequence[Candidate], habit: Habit) -> None:
    places = [one.evidence for one in block]
    if set(places) != set(draft.evidence.get("title", [])):
        draft.put("title", " ".join(one.value for one in block), places)
        draft.doubts = [doubt for doubt in draft.doubts if doubt.field != "title"]
        if set(places) & set(draft.evidence.get("subtitle", [])):
            del draft.values["subtitle"], draft.evidence["subtitle"]
        draft.proofs["title"] = [habit.sentence]
        draft.candidates = [
            Candidate(one.field, one.value, one.role, one in block, one.evidence)
            if one.field == "title"
            else one
            for one in draft.candidates
        ]
        if unsure := [place for place in places if not _is_read_twice(sheet, place)]:
            message = f'a second look did not confirm "{unsure[0].text}". Check it.'
            draft.doubt("unclear_title", "title", message, unsure[0])


def _is_read_twice(sheet: Sheet, place: Evidence) -> bool:
    if not (span := sheet.span_at(place)):
        return False
    if not span.line.is_ocr:
        return True
    again = "".join(line.text for line in sheet.locator.look(span.line).lines)
    return squash(span.text) in squash(again)
