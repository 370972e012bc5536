"""The departures, with their years."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from tallyport.core.draft import Draft, Values
from tallyport.core.evidence import Candidate
from tallyport.documents.dates import Mention
from tallyport.documents.lines import Span
from tallyport.documents.years import settle_years
from tallyport.packs.tours.dates.annotations import Annotations
from tallyport.packs.tours.dates.doubts import doubt_dates
from tallyport.packs.tours.dates.roles import Role, place_dates
from tallyport.packs.tours.dates.season import announced_years, read_period
from tallyport.packs.tours.duration import Duration
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.roles import Placed

_NO_YEAR = 2000
_IN_THE_LIST = (Role.DEPARTURE, Role.UNLABELLED, Role.RETURN, Role.STRUCK_OUT)


def read_departures(
    flyer: Flyer, placed: list[Placed], duration: Duration, draft: Draft
) -> list[Span]:
    """Returns where the list of departures is printed."""
    roles = place_dates(flyer, placed, duration)
    departures = _departures(roles, draft)
    chosen = {mention.span for mention in departures}
    draft.candidates += [
        Candidate("departures", m.span.text, role.value, m.span in chosen, m.span.evidence())
        for m, role in roles.items()
    ]
    annotations = Annotations(flyer, placed, departures, draft)
    if departures:
        _put_rows(departures, _years(flyer, departures, draft), annotations, draft)
    read_period(flyer, roles, draft)
    doubt_dates(flyer, roles, departures, placed, duration, draft)
    if departures and not duration.is_stated and all(mention.length for mention in departures):
        draft.prove("days", "every departure is printed with its last day")
    listed = [mention.span for mention, role in roles.items() if role in _IN_THE_LIST]
    return listed + [span for mention in departures for span in annotations.spans(mention)]


def _departures(roles: dict[Mention, Role], draft: Draft) -> list[Mention]:
    def having(wanted: Role) -> list[Mention]:
        return [mention for mention, role in roles.items() if role is wanted]

    days, returns = having(Role.ITINERARY_DAY), having(Role.RETURN)
    if len(days) > 1 and not having(Role.DEPARTURE):
        message = "the only dates are those of the itinerary's days. Confirm that they are on sale."
        draft.doubt("unlabelled_dates", "departures", message, days[0].span.evidence())
        return [replace(days[0], end=days[-1].start)]
    mentions = having(Role.DEPARTURE) or having(Role.UNLABELLED)
    if len(returns) == len(mentions) and not any(mention.end for mention in mentions):
        return [replace(out, end=back.start) for out, back in zip(mentions, returns, strict=True)]
    if returns:
        at = returns[0].span.evidence()
        message = f'the return on "{at.text}" goes with no departure. Check the dates.'
        draft.doubt("unread_date", "departures", message, at)
    return mentions


def _years(flyer: Flyer, departures: list[Mention], draft: Draft) -> dict[Mention, int]:
    guess = flyer.sender.sent_on.year if flyer.sender.sent_on else _NO_YEAR
    years = settle_years(departures, announced=announced_years(flyer), guess=guess)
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
    return years.of


def _put_rows(
    departures: list[Mention], years: dict[Mention, int], annotations: Annotations, draft: Draft
) -> None:
    rows: dict[date, Values] = {}
    for mention in departures:
        at = mention.span.evidence()
        start, end = mention.dates(years[mention])
        if start is None or (mention.end and end is None):
            message = f'"{at.text}" is no day of {years[mention]}. Correct the dates.'
            draft.doubt("unread_date", "departures", message, at)
            continue
        row = {"start": start, "end": end, **annotations.of(mention)}
        earlier = rows.setdefault(start, row)
        earlier["end"] = earlier["end"] or end
        if earlier != row | {"end": end or earlier["end"]}:
            message = f'"{at.text}" is printed twice, with different details. Say which is right.'
            draft.doubt("rival_departure", "departures", message, at)
    spans = [span for mention in departures for span in (mention.span, *annotations.spans(mention))]
    draft.put("departures", [rows[day] for day in sorted(rows)], map(Span.evidence, spans))
