"""A value read by OCR counts only when a second occurrence or a second reading agrees."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rapidfuzz import fuzz

from tallyport.core.pack import Part
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine
from tallyport.documents.second_look import are_in_one_place, differing_lines, take_looks
from tallyport.packs.tours.agreement import VALUES, agree, as_printed, may_outvote
from tallyport.packs.tours.second_looks import plan_second_look, third_looks
from tallyport.packs.tours.tour import Tour
from tallyport.packs.tours.unstated_duration import weigh_duration

_MOST_LINES_IN_DISPUTE = 60
_SAME_NAME = 80


def prove(
    first: Tour, parts: Sequence[Part], read: Callable[[Layout], Tour], *, search: bool
) -> Tour:
    """Read the places that matter again, a third time if that can settle them, and keep the best.

    With `search`, the tour has its pages to itself, so that they may be looked at whole.
    """
    layout, plan = first.flyer.layout, plan_second_look(first, search=search)
    second = first
    if plan.looks:
        to_confirm = set[TextLine]().union(*plan.unproven.values())
        second = read(take_looks(layout, parts, plan.looks, to_confirm=to_confirm))
    readings = [first, second]
    disputed = [name for name in VALUES if not agree(name, first, second)]
    may_win = any(_outvotes(disputed, tour, readings) for tour in readings)
    if may_win and (lines := _lines_in_dispute(first, second, of_figures=bool(disputed))):
        looks = third_looks(lines, readings)
        readings.append(read(take_looks(layout, parts, looks, to_confirm=set(lines))))

    proven = [tour for tour in readings if _is_proven(disputed, tour, readings)]
    best = min(proven or readings[:2], key=lambda tour: _shortcomings(tour, readings))
    best.readings = [tour.draft for tour in readings]
    other = second if best is first else first
    for name in VALUES:
        if name not in disputed:
            _note_proof(name, best, read_twice=bool(plan.unproven[name]))
        elif proven:
            best.draft.prove(name, "two of three readings agree, each from another crop")
        else:
            _doubt(name, best, other)
    _weigh_title(best, readings)
    weigh_duration(best, other, read_whole=plan.is_search)
    return best


def _is_proven(disputed: list[str], tour: Tour, readings: list[Tour]) -> bool:
    is_seconded = all(sum(agree(name, tour, one) for one in readings) > 1 for name in VALUES)
    return is_seconded and _outvotes(disputed, tour, readings)


def _outvotes(disputed: list[str], tour: Tour, readings: list[Tour]) -> bool:
    return all(may_outvote(name, tour, other) for name in disputed for other in readings)


def _lines_in_dispute(first: Tour, second: Tour, *, of_figures: bool) -> list[TextLine]:
    """All that differ, since any of them may be the cause. None if too many do."""
    if not of_figures and agree("title", first, second):
        return []
    lines = differing_lines(first.flyer.layout, second.flyer.layout)
    if not of_figures:
        titles = [*first.title_lines, *second.title_lines]
        lines = [line for line in lines if any(are_in_one_place(line, one) for one in titles)]
    return lines if len(lines) <= _MOST_LINES_IN_DISPUTE else []


def _shortcomings(tour: Tour, readings: list[Tour]) -> tuple[int, int, bool, int]:
    values = tour.draft.values
    missing = sum(name not in values for name in ("title", "price_from")) + (
        not tour.printed["days"]
    )
    is_alone = sum(agree("title", tour, one) for one in readings) == 1
    return missing, -len(values.get("departures", [])), is_alone, len(tour.draft.doubts)


def _note_proof(name: str, tour: Tour, *, read_twice: bool) -> None:
    draft, spans = tour.draft, tour.printed[name]
    if read_twice:
        draft.prove(name, "a second reading from another crop agrees")
    elif any(not span.line.is_ocr for span in spans):
        draft.prove(name, "taken from the file's own text")
    elif spans:
        draft.prove(name, f"printed {len(spans)} times")
    elif name == "departures":
        has_period = "travel_period" in draft.values
        draft.prove(name, "a travel period stands instead" if has_period else "none is printed")


def _doubt(name: str, best: Tour, other: Tour) -> None:
    ours, theirs = as_printed(name, best), as_printed(name, other)
    if ours == theirs:
        rivals = (one for one in other.draft.doubts if one.code.startswith("rival_"))
        best.draft.doubts += [one for one in rivals if one.field == name]
        return
    one = next((text for text in ours if text not in theirs), None) or "nothing"
    two = next((text for text in theirs if text not in ours), None) or "nothing"
    message = f"two readings of the {VALUES[name]} differ: {one} against {two}. Check it."
    spans = best.printed[name]
    best.draft.doubt("readings_differ", name, message, spans[0].evidence() if spans else None)


def _weigh_title(best: Tour, readings: list[Tour]) -> None:
    """Ornate letters seldom read the same twice, and their spelling is proven in another way."""
    others = [tour for tour in readings if tour is not best]
    (ours,), titles = as_printed("title", best), [as_printed("title", one)[0] for one in others]
    is_outvoted = len(titles) == 2 and titles[0] == titles[1] != ours
    is_unlike = [fuzz.ratio(ours, one) < _SAME_NAME for one in titles]
    # Closer looks make out logos too, so they never replace a title that would have passed.
    first = readings[0]
    was_sound = "title" in first.draft.proofs and not first.draft.is_doubted("title")
    is_replaced = best is not first and was_sound and is_unlike[0] and titles[0] not in ours
    if is_outvoted or is_replaced or (titles and all(is_unlike)):
        one, two = (tour.draft.values.get("title", "nothing") for tour in (best, others[0]))
        message = f'two readings of the title differ: "{one}" against "{two}". Check it.'
        place = best.draft.place_of("title")
        best.draft.doubt("readings_differ", "title", message, place)
