"""The rows of departures, each once, with its year and its price."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from datetime import date
from itertools import combinations, islice

from tallyport.core.draft import Draft, Values
from tallyport.core.evidence import Candidate
from tallyport.documents.dates import Mention
from tallyport.documents.lines import Span
from tallyport.packs.tours.dates.availability import read_sold_out
from tallyport.packs.tours.dates.dating import read_years
from tallyport.packs.tours.dates.doubts import doubt_dates
from tallyport.packs.tours.dates.fares import Fares
from tallyport.packs.tours.dates.roles import Role, having
from tallyport.packs.tours.dates.schedule import Schedule
from tallyport.packs.tours.dates.season import read_period
from tallyport.packs.tours.dates.tariff import Tariff

_IN_THE_LIST = (Role.DEPARTURE, Role.UNLABELLED, Role.RETURN, Role.STRUCK_OUT)


def read_departures(schedule: Schedule, tariff: Tariff, draft: Draft) -> list[Span]:
    """Returns where the list of departures is printed."""
    departures, roles = schedule.departures, schedule.roles
    chosen = {mention.span for mention in departures}
    draft.candidates += [
        Candidate("departures", m.span.text, role.value, m.span in chosen, m.span.evidence())
        for m, role in roles.items()
    ]
    amounts = [entry.amount.span for mention in departures for entry in tariff.of[mention]]
    if departures:
        spans = (s for m in departures for s in (m.span, *(e.amount.span for e in tariff.of[m])))
        draft.put("departures", _rows(schedule, tariff, draft), map(Span.evidence, spans))
    read_period(schedule.flyer, roles, draft)
    doubt_dates(schedule, tariff.placed, draft)
    if departures and not schedule.duration.is_stated and all(m.length for m in departures):
        draft.prove("days", "every departure is printed with its last day")
    listed = [mention.span for mention in (*having(roles, *_IN_THE_LIST), *departures)]
    months = [schedule.flyer.calendar.headed.get(span.line) for span in listed]
    return list(dict.fromkeys([*listed, *amounts, *(line.span() for line in months if line)]))


def _rows(schedule: Schedule, tariff: Tariff, draft: Draft) -> list[Values]:
    years, sold_out = read_years(schedule, draft), read_sold_out(schedule, draft)
    fares = Fares(schedule, tariff, draft)
    fares.doubt_loose_amounts()
    printings: dict[date, dict[Mention, date | None]] = defaultdict(dict)
    for mention in schedule.departures:
        start, end = mention.dates(years[mention])
        if start is None or (mention.end and end is None):
            at = mention.span.evidence()
            message = f'"{at.text}" is no day of {years[mention]}. Correct the dates.'
            draft.doubt("unread_date", "departures", message, at)
        else:
            printings[start][mention] = end

    def list_of(one: Mention) -> int:
        """A date from the itinerary is in none, and stands for itself."""
        return id(schedule.blocks.get(one.span.line, one))

    def details(one: Mention) -> Hashable:
        """All that `disagree` looks at, so that it need not see every pair of like printings."""
        price, block = fares.as_printed(one)["price"], list_of(one)
        return one.end and one.end[:2], price, block, bool(tariff.of[one]), one in sold_out

    def disagree(one: Mention, other: Mention) -> bool:
        """In one list they may be two groups. In two, either may leave the details to the other."""
        if one.end and other.end and one.end[:2] != other.end[:2]:
            return True
        is_one_list = list_of(one) == list_of(other)
        prices = {fares.as_printed(mention)["price"] for mention in (one, other)}
        if len(prices) > 1 and (is_one_list or (tariff.of[one] and tariff.of[other])):
            return True
        return is_one_list and (one in sold_out) != (other in sold_out)

    rows = []
    for start, ends in sorted(printings.items()):
        firsts: dict[Hashable, Mention] = {}
        for mention in ends:
            firsts.setdefault(details(mention), mention)
        pairs = combinations(firsts.values(), 2)
        for rival in islice((other for one, other in pairs if disagree(one, other)), 1):
            at = rival.span.evidence()
            message = f'"{at.text}" is printed twice, with different details. Say which is right.'
            draft.doubt("rival_departure", "departures", message, at)
        is_gone = not sold_out.isdisjoint(ends)
        row = {"start": start, "end": next(filter(None, ends.values()), None)}
        rows.append(row | fares.of(list(ends), sold_out=is_gone) | {"sold_out": is_gone})
    return rows
