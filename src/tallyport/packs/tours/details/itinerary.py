"""The programme, day by day."""

from __future__ import annotations

import re
from itertools import pairwise

from tallyport.core.draft import Draft, Values
from tallyport.documents.lines import TextLine
from tallyport.documents.sections import Section
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY, day_numbers

_NUMBERED = re.compile(r"(?<!\d)(\d\d?)(?:$|[.):]? +)")
_TALLEST_ROW = 8


def read_itinerary(flyer: Flyer, draft: Draft) -> None:
    days: dict[int, Values] = {}
    sections = flyer.sections.named(DAY)
    for section in sections:
        title, text = _title_and_text(flyer, section)
        for number in day_numbers(section.heading):
            # A summary and a full programme may both be printed.
            if number not in days or len(text) > len(days[number]["text"] or ""):
                days[number] = {"day": number, "title": title or None, "text": text or None}
    lines = [section.heading.line for section in sections]
    if len(days) < 2 and len(numbered := _numbered_rows(flyer)) > 1:
        lines = list(numbered)
        titles = enumerate(numbered.values(), start=1)
        days = {day: {"day": day, "title": title or None, "text": None} for day, title in titles}
    rows = [days[number] for number in _without_strays(sorted(days), draft.values.get("days"))]
    draft.put("itinerary", rows, map(TextLine.evidence, lines))


def _without_strays(numbers: list[int], length: int | None) -> list[int]:
    """A number far past both the day before it and the tour's end counts something else."""
    for at, (before, number) in enumerate(pairwise(numbers), start=1):
        if length and number > max(before + 2, length + 1):
            return numbers[:at]
    return numbers


def _numbered_rows(flyer: Flyer) -> dict[TextLine, str]:
    """Rows that give only the day's number, under a heading that says what is counted."""
    rows: dict[TextLine, str] = {}
    for section in (*flyer.sections.named(DAY), *flyer.sections.named("itinerary")):
        line: TextLine | None = section.heading.line
        rows = {}
        while line and (line is section.heading.line or rows or _NUMBERED.match(line.text)):
            match = _NUMBERED.search(line.text) if not rows else _NUMBERED.match(line.text)
            if match and int(match[1]) == len(rows) + 1:
                rows[line] = line.text[match.end() :] or _beside(flyer, line, match)
            line = flyer.layout.below(line, reach=_TALLEST_ROW)
        if len(rows) > 1:
            break
    return rows


def _beside(flyer: Flyer, line: TextLine, number: re.Match[str]) -> str:
    cell = line.with_words(line.span(*number.span(1)).words)
    right = (other for other in flyer.layout.row(cell) if other.box.left > cell.box.right)
    return next((other.text for other in right), "")


def _title_and_text(flyer: Flyer, section: Section) -> tuple[str, str]:
    heading = section.heading
    title = heading.line.text[heading.end :].strip(" |:.-–—/•")
    lines = section.lines or _beside_the_badge(flyer, heading.line)
    return title, " ".join(line.text for line in lines)


def _beside_the_badge(flyer: Flyer, badge: TextLine) -> list[TextLine]:
    """Where a day's number is a badge, its text is that on its right and nearest to it."""
    near = flyer.layout.around(badge, x=5, y=5)
    beside = [one for one in near if one.box.left > badge.box.right and not flyer.sections.of(one)]
    days = flyer.sections.named(DAY) if beside else []
    badges = [day.heading.line for day in days if day.heading.line.page == badge.page]
    return [
        line
        for line in beside
        if badge is min(badges, key=lambda other: abs(other.box.centre_y - line.box.centre_y))
    ]
