"""A value read by OCR counts only when a second occurrence or a second reading agrees."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from tallyport.core.draft import Draft
from tallyport.core.geometry import Box
from tallyport.core.pack import Part
from tallyport.documents.layout import Layout
from tallyport.documents.lines import Span
from tallyport.documents.second_look import Region, look_again, region_around
from tallyport.documents.years import YEAR
from tallyport.packs.tours.tour import Tour

_COMPARED = {
    "price_from": ("price_from", "currency", "price_basis"),
    "days": ("days", "nights"),
    "departures": ("departures",),
}
_NAMES = {"price_from": "price", "days": "duration", "departures": "dates"}
_WHOLE_PAGE = Box(0, 0, 1, 1)
_MOST_PAGES_SEARCHED = 2


def prove(
    first: Tour, parts: Sequence[Part], read: Callable[[Layout], Tour], *, search: bool
) -> Tour:
    """Read the places that matter again. The better of the two readings is kept."""
    regions = {
        "price_from": _value_regions(first.price),
        "days": _value_regions(first.duration),
        "departures": list(_date_regions(first)),
    }
    wanted = [region for found in regions.values() for region in found]
    second = read(look_again(first.flyer.layout, parts, wanted)) if wanted else first
    if search and _may_have_missed_something(second):
        pages = {line.page for line in first.flyer.lines if line.is_ocr}
        second = read(
            look_again(first.flyer.layout, parts, ((page, _WHOLE_PAGE) for page in pages))
        )
        regions = dict.fromkeys(regions, [(page, _WHOLE_PAGE) for page in pages])
    best = min(first, second, key=_shortcomings)
    for name, spans in (
        ("price_from", best.price),
        ("days", best.duration),
        ("departures", best.dates),
    ):
        _weigh(
            name,
            spans,
            best.draft,
            other=(second if best is first else first).draft,
            reread=bool(regions[name]),
        )
    if "days" not in best.draft.proofs:
        message = "no duration is printed. Supply it, or confirm that the tour has none."
        best.draft.doubt("no_duration", "days", message)
    return best


def _weigh(name: str, spans: list[Span], draft: Draft, *, other: Draft, reread: bool) -> None:
    at = spans[0].evidence() if spans else None
    if any(draft.values.get(key) != other.values.get(key) for key in _COMPARED[name]):
        message = f"two readings of the {_NAMES[name]} differ{_difference(name, draft, other)}. Check it against the page."
        draft.doubt("readings_differ", name, message, at)
    elif not spans:
        if name == "departures":
            period = "travel_period" in draft.values
            draft.prove(
                name, "a travel period is printed instead" if period else "the text holds no date"
            )
    elif reread:
        draft.prove(name, "a second reading from another crop agrees")
    elif any(not span.line.is_ocr for span in spans):
        draft.prove(name, "taken from the file's own text")
    else:
        draft.prove(name, f"printed {len(spans)} times")


def _difference(name: str, draft: Draft, other: Draft) -> str:
    if name == "departures":
        ours, theirs = (d.values.get(name, []) for d in (draft, other))
        days = sorted(
            row["start"] for row in (*ours, *theirs) if row not in ours or row not in theirs
        )
        return f" on {days[0]}"
    shown = (
        " ".join(str(d.values[key]) for key in _COMPARED[name] if key in d.values) or "nothing"
        for d in (draft, other)
    )
    return f" ({' against '.join(shown)})"


def _shortcomings(tour: Tour) -> tuple[int, int, int]:
    values = tour.draft.values
    missing = sum(name not in values for name in ("title", "price_from", "currency"))
    return missing + (not tour.duration), -len(values.get("departures", [])), len(tour.draft.doubts)


def _value_regions(spans: list[Span]) -> list[Region]:
    if len({span.line for span in spans}) == 1 and spans[0].line.is_ocr:
        return [region_around(spans[0].line, x=0.6, y=0.35)]
    return []


def _date_regions(tour: Tour) -> Iterator[Region]:
    """Wide of the dates, to find a row or a small surcharge that the first reading missed."""
    flyer = tour.flyer
    lines = {span.line for span in tour.dates}
    for line in lines:
        if line.is_ocr:
            box = line.box.padded(x=line.em, y=1.6 * line.size)
            yield line.page, box._replace(right=min(1, box.right + 6 * line.em))
    for section in flyer.sections.named("dates"):
        if (
            (line := section.heading.line).is_ocr
            and not lines
            and "travel_period" not in tour.draft.values
        ):
            yield region_around(line, x=8, y=6)
    if any(not YEAR.search(line.text) for line in lines):
        years = [
            line
            for line in flyer.lines
            if YEAR.search(line.text) and line not in lines and flyer.is_prominent(line)
        ]
        if len(years) == 1 and years[0].is_ocr:
            yield region_around(years[0], x=0.6, y=0.35)


def _may_have_missed_something(tour: Tour) -> bool:
    """Before saying that a short flyer prints no price, duration or dates, look at all of it."""
    values, pages = tour.draft.values, tour.flyer.layout.pages
    undated = "departures" not in values and "travel_period" not in values
    scanned = 2 * sum(line.is_ocr for line in tour.flyer.lines) > len(tour.flyer.lines)
    return (
        scanned
        and len(pages) <= _MOST_PAGES_SEARCHED
        and (undated or not tour.price or "days" not in tour.draft.proofs)
    )
