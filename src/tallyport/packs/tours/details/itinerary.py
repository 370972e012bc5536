"""The programme, day by day."""

from __future__ import annotations

from tallyport.core.draft import Draft, Values
from tallyport.documents.lines import TextLine
from tallyport.documents.sections import Section
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY, day_numbers


def read_itinerary(flyer: Flyer, draft: Draft) -> None:
    days: dict[int, Values] = {}
    sections = flyer.sections.named(DAY)
    for section in sections:
        title, text = _title_and_text(flyer, section)
        for number in day_numbers(section.heading):
            # A summary and a full programme may both be printed.
            if number not in days or len(text) > len(days[number]["text"] or ""):
                days[number] = {"day": number, "title": title or None, "text": text or None}
    rows = [days[number] for number in sorted(days)]
    draft.put("itinerary", rows, (section.heading.line.evidence() for section in sections))


def _title_and_text(flyer: Flyer, section: Section) -> tuple[str, str]:
    heading = section.heading
    title = heading.line.text[heading.end :].strip(" |:.-–—/•")
    lines = section.lines or _beside_the_badge(flyer, heading.line)
    return title, " ".join(line.text for line in lines)


def _beside_the_badge(flyer: Flyer, badge: TextLine) -> list[TextLine]:
    """Where a day's number is a badge, its text is that on its right and nearest to it."""
    days = flyer.sections.named(DAY)
    badges = [day.heading.line for day in days if day.heading.line.page == badge.page]
    return [
        line
        for line in flyer.layout.around(badge, x=5, y=5)
        if line.box.left > badge.box.right and not flyer.sections.of(line)
        if badge is min(badges, key=lambda other: abs(other.box.centre_y - line.box.centre_y))
    ]
