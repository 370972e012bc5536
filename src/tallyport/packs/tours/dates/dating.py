"""The year of each departure."""

from __future__ import annotations

import re
from collections import Counter

from tallyport.core.draft import Draft
from tallyport.documents.dates import Day, Mention
from tallyport.documents.lines import TextLine
from tallyport.documents.years import years_in
from tallyport.packs.tours.dates.roles import Role, having
from tallyport.packs.tours.dates.schedule import Schedule
from tallyport.packs.tours.dates.season import announced_years
from tallyport.packs.tours.dates.setting import lines_over, without_dates
from tallyport.packs.tours.dates.vocabulary import DATE_WORDS
from tallyport.packs.tours.dates.years import settle_years
from tallyport.packs.tours.flyer import Flyer

_NO_YEAR = 2000
_LONGEST_HEADING, _LONGEST_INITIALS = 35, 4


def read_years(schedule: Schedule, draft: Draft) -> dict[Mention, int]:
    flyer, departures = schedule.flyer, schedule.departures
    headed = _under_year_headings(schedule) | _as_dated_elsewhere(schedule)
    originals = _originals(schedule, headed)
    years = settle_years(
        list(dict.fromkeys(originals.values())),
        announced=announced_years(flyer) | set(headed.values()),
        guess=flyer.sender.sent_on.year if flyer.sender.sent_on else _NO_YEAR,
        headed=headed,
        issued=_months_of_issue(schedule),
    )
    if years.unsettled:
        first = years.unsettled[0]
        message = (
            f'nothing in the file or its name settles the year of "{first.span.text}"; '
            f"it was taken as {years.of[first]}. Confirm it."
        )
        draft.doubt("unsettled_year", "departures", message, first.span.evidence())
    elif all(mention.year for mention in departures):
        draft.prove("departures", "the year is printed with each date")
    else:
        draft.prove("departures", "the year follows from the headline, name or other dates")
    return {mention: years.of[originals[mention]] for mention in departures}


def _originals(schedule: Schedule, headed: dict[Mention, int]) -> dict[Mention, Mention]:
    """A date that another list repeats, as a cover does, is no date of a later year."""
    blocks = {m: schedule.blocks.get(m.span.line) for m in schedule.departures}
    sizes = Counter(blocks.values())
    seen: dict[tuple[int, int], Mention] = {}
    originals = {}
    for mention in sorted(blocks, key=lambda m: (not m.year, -sizes[blocks[m]])):
        first = seen.setdefault((mention.start.month, mention.start.day), mention)
        is_dated = mention.year or mention in headed
        originals[mention] = mention if is_dated or blocks[first] is blocks[mention] else first
    return originals


def _under_year_headings(schedule: Schedule) -> dict[Mention, int]:
    """Only where there are several: a lone "2030" may head a list that runs on into 2031."""
    found = {m: year for m in schedule.departures if (year := _year_over(schedule.flyer, m))}
    return found if len(set(found.values())) > 1 else {}


def _as_dated_elsewhere(schedule: Schedule) -> dict[Mention, int]:
    """The itinerary, the flights or a table of other fares may print the same day in full."""
    again = having(schedule.roles, Role.ITINERARY_DAY, Role.DURING, Role.OTHER_FARE)
    years = {mention.start[:2]: year for mention in again if (year := mention.year)}
    return {
        m: years[m.start[:2]] for m in schedule.departures if not m.year and m.start[:2] in years
    }


def _year_over(flyer: Flyer, mention: Mention) -> int | None:
    line = mention.span.line
    texts = [without_dates(flyer, line)[: mention.span.start]]
    for other in lines_over(flyer, mention.span):
        if not flyer.calendar.mentions(other):
            texts.append(other.folded if len(other.text) <= _LONGEST_HEADING else "")
            if years_in(other.folded) or other not in flyer.calendar.by_line:
                break
    years = next(filter(None, map(years_in, texts)), set[int]())
    return years.pop() if len(years) == 1 else None


def _months_of_issue(schedule: Schedule) -> list[Day]:
    """From "Updated July 2030" or "Book by 5 July 2030", or from a month after initials."""
    flyer, days = schedule.flyer, []
    for line, found in flyer.calendar.by_line.items():
        if line in schedule.listed:
            continue
        says_so = DATE_WORDS.has("issued", line.folded)
        days += [m.start for m in found.mentions if m.start.year and says_so]
        for span, months in found.months:
            years = years_in(span.text)
            if len(months) == len(years) == 1 and (says_so or _is_initialled(line, span.start)):
                days.append(Day(months[0], 1, years.pop()))
    return days


def _is_initialled(line: TextLine, end: int) -> bool:
    return bool(re.fullmatch(rf"[A-Z]{{2,{_LONGEST_INITIALS}}}\s?[-/|]\s?", line.text[:end]))
