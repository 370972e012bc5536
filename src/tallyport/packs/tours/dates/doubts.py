"""Signs that the list of departures is not the whole truth."""

from __future__ import annotations

from collections.abc import Iterator

from tallyport.core.draft import Draft
from tallyport.documents.dates import Mention
from tallyport.documents.vocabulary import LANGUAGE
from tallyport.packs.tours.dates.itinerary import (
    days_after,
    opens_the_itinerary,
    trip_of_the_itinerary,
)
from tallyport.packs.tours.dates.leftovers import unread_lines
from tallyport.packs.tours.dates.roles import Role, having
from tallyport.packs.tours.dates.schedule import Schedule
from tallyport.packs.tours.dates.sequence import odd_days, parts_of_ranges
from tallyport.packs.tours.dates.setting import names_a_departure, setting_of
from tallyport.packs.tours.dates.unlabelled import speak_for_themselves
from tallyport.packs.tours.dates.vocabulary import DATE_WORDS
from tallyport.packs.tours.prices.roles import Placed
from tallyport.packs.tours.vocabulary import WORDS


def doubt_dates(schedule: Schedule, placed: list[Placed], draft: Draft) -> None:
    unexplained = (*having(schedule.roles, Role.UNEXPLAINED), *_not_what_they_seem(schedule))
    for line in (*(mention.span.line for mention in unexplained), *unread_lines(schedule)):
        message = f'"{line.text}" looks like a date but was not understood. Check the dates.'
        draft.doubt("unread_date", "departures", message, line.evidence())
    _weigh_labels(schedule, placed, draft)
    ends = {mention.end[:2] for mention in schedule.departures if mention.end}
    for back in having(schedule.roles, Role.RETURN):
        if back.start[:2] not in ends:
            at = back.span.evidence()
            message = f'the return on "{at.text}" goes with no departure. Check the dates.'
            draft.doubt("unread_date", "departures", message, at)
    if schedule.departures:
        _doubt_day_order(schedule, draft)
        _doubt_broken_ranges(schedule, draft)
        _doubt_against_itinerary(schedule, draft)
    else:
        _doubt_absence(schedule, draft)


def _weigh_labels(schedule: Schedule, placed: list[Placed], draft: Draft) -> None:
    flyer, roles, duration = schedule.flyer, schedule.roles, schedule.duration
    days = having(roles, Role.ITINERARY_DAY)
    if len(days) > 1 and Role.DEPARTURE not in roles.values():
        is_a_sample = (
            Role.PERIOD in roles.values()
            or "travel_period" in draft.values
            or any(
                DATE_WORDS.has("sample", line.folded) for line in flyer.lines if len(line.text) < 45
            )
        )
        if trip_of_the_itinerary(flyer, roles, duration)[1] and not is_a_sample:
            draft.prove("departures", "the itinerary's days are dated from the first to the last")
        else:
            message = (
                "the only dates are those of the itinerary's days. Confirm that they are on sale."
            )
            draft.doubt("unlabelled_dates", "departures", message, days[0].span.evidence())
    if unlabelled := having(roles, Role.UNLABELLED):
        if speak_for_themselves(flyer, roles, placed, duration):
            draft.prove("departures", "they stand on their own, and no other date could be one")
        else:
            at = unlabelled[0].span.evidence()
            message = f'nothing says whether "{at.text}" is a departure. Check the dates.'
            draft.doubt("unlabelled_dates", "departures", message, at)
    elif Role.DEPARTURE in roles.values():
        draft.prove("departures", "each stands under a label for dates or is as long as the tour")


def _not_what_they_seem(schedule: Schedule) -> Iterator[Mention]:
    flyer, departures = schedule.flyer, schedule.departures
    for period in having(schedule.roles, Role.PERIOD):
        line, words = period.span.line, setting_of(flyer, period)
        label = f"{words.own} {words.heading}"
        is_called_so = WORDS.has("period", label) or DATE_WORDS.has("special", label)
        # A dash also joins the dates of a list: "Salidas: 21/03 - 02/05".
        is_dashed = period.numeric and not LANGUAGE.has("date_range", period.span.text.lower())
        may_be_two = is_dashed and names_a_departure(label)
        is_among_them = line in schedule.near and flyer.sections.kind_of(line) != "rates"
        if not is_called_so and (may_be_two or is_among_them):
            yield period
    for closed in having(schedule.roles, Role.CLOSED):
        if any(0 <= days_after(closed, one) < (closed.length or 1) for one in departures):
            yield closed
    yield from odd_days(schedule)


def _doubt_day_order(schedule: Schedule, draft: Draft) -> None:
    calendar = schedule.flyer.calendar
    for mention in schedule.departures:
        either_way = mention.start.day <= 12 and mention.start.day != mention.start.month
        iso = mention.span.text[:4].isdigit()
        if mention.numeric and either_way and not (iso or calendar.order_is_proven):
            order = "day first" if calendar.day_first else "month first"
            message = f'"{mention.span.text}" can be read two ways and was taken {order}. Check it.'
            draft.doubt("unclear_day_order", "departures", message, mention.span.evidence())


def _doubt_broken_ranges(schedule: Schedule, draft: Draft) -> None:
    for suspect in parts_of_ranges(schedule)[:1]:
        at = suspect.span.evidence()
        message = f'"{at.text}" may be part of a range, not a departure. Check the dates.'
        draft.doubt("unread_date", "departures", message, at)


def _doubt_against_itinerary(schedule: Schedule, draft: Draft) -> None:
    """A group may meet on the eve of its flight."""
    days = having(schedule.roles, Role.ITINERARY_DAY)
    first = next((day for day in days if opens_the_itinerary(schedule.flyer, day)), None)
    if first and not any(
        {days_after(first, one), days_after(one, first)} & {0, 1} for one in schedule.departures
    ):
        at = first.span.evidence()
        message = f'the itinerary starts on "{at.text}", which is no departure. Say which is right.'
        draft.doubt("rival_departure", "departures", message, at)


def _doubt_absence(schedule: Schedule, draft: Draft) -> None:
    flyer, roles = schedule.flyer, schedule.roles
    if struck := having(roles, Role.STRUCK_OUT):
        message = "every date is struck out. Check whether the tour is still on sale."
        draft.doubt("no_dates_left", "departures", message, struck[0].span.evidence())
    if "travel_period" in draft.values:
        return
    for section in flyer.sections.named("dates"):
        if not any(WORDS.has("period", span.line.folded) for span in section.body):
            at = section.heading.evidence()
            message = f'no date was read under "{at.text}". Add the dates.'
            draft.doubt("unread_date", "departures", message, at)
    if others := [one for one, role in roles.items() if role not in (Role.NOTICE, Role.CLOSED)]:
        at = others[0].span.evidence()
        message = f'no departure was found, but "{at.text}" is printed. Check the dates.'
        draft.doubt("unread_date", "departures", message, at)
