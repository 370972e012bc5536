"""The departures, with their years, and the travel period."""

from __future__ import annotations

import re
from dataclasses import replace
from datetime import date

from tallyport.core.draft import Draft, Values
from tallyport.core.evidence import Candidate
from tallyport.documents.dates import Mention
from tallyport.documents.lines import Span
from tallyport.documents.years import settle_years, years_in
from tallyport.packs.tours import date_roles
from tallyport.packs.tours.amount_roles import Placed
from tallyport.packs.tours.date_doubts import doubt_dates
from tallyport.packs.tours.date_roles import DEPARTURE, ITINERARY_DAY, PERIOD, RETURN, UNLABELLED
from tallyport.packs.tours.departure_prices import Annotations
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.vocabulary import CONTACT, WORDS

_NO_YEAR = 2000


def read_departures(flyer: Flyer, placed: list[Placed], draft: Draft) -> list[Span]:
    """Returns where the departures, and whatever else may be one, are printed."""
    stated = draft.evidence.get("days", draft.evidence.get("nights"))
    known = bool(stated and not stated[0].rule)
    days, nights = (draft.values.get(name) if known else None for name in ("days", "nights"))
    roles = date_roles.place_dates(flyer, placed, days=days, nights=nights)
    draft.candidates += [
        Candidate(
            "departures", m.span.text, role, role in (DEPARTURE, UNLABELLED), m.span.evidence()
        )
        for m, role in roles.items()
    ]
    mentions = _departures(roles, draft)
    annotations = Annotations(flyer, placed, mentions, draft)
    if mentions:
        _put_rows(flyer, mentions, annotations, draft)
    _read_period(flyer, roles, draft)
    doubt_dates(flyer, roles, placed, draft)
    if mentions and not known and all(mention.length for mention in mentions):
        draft.prove("days", "every departure is printed with its last day")
    spans = [
        m.span
        for m, role in roles.items()
        if role in (DEPARTURE, UNLABELLED, RETURN, date_roles.STRUCK_OUT)
    ]
    return spans + [span for mention in mentions for span in annotations.spans(mention)]


def announced_years(flyer: Flyer) -> set[int]:
    """The years of the headline or of the heading over the dates, or else of the file's name."""
    in_headings = {
        year for part in flyer.sections.named("dates") for year in years_in(part.heading.text)
    }
    in_headline = {
        year
        for line in flyer.lines
        if line.size >= 1.25 * flyer.layout.body_size or flyer.sections.kind_of(line) == "dates"
        if not (line in flyer.calendar.by_line and flyer.calendar.by_line[line].mentions)
        if not CONTACT.search(line.folded) and not WORDS.has("other_date", line.folded)
        for year in years_in(flyer.rest[line])
    }
    # A camera or a chat app puts the day of saving in the name, which settles nothing.
    names = (
        re.sub(r"20\d\d[-_.]\d\d[-_.]\d\d|\d\d[-_.]\d\d[-_.]20\d\d", "", name)
        for name in flyer.file_names
    )
    in_names = {year for name in names for year in years_in(name.rpartition(".")[0])}
    return in_headings or in_headline or in_names


def _departures(roles: dict[Mention, str], draft: Draft) -> list[Mention]:
    def having(*wanted: str) -> list[Mention]:
        return [mention for mention, role in roles.items() if role in wanted]

    mentions = having(DEPARTURE) or having(UNLABELLED)
    returns, days = having(RETURN), having(ITINERARY_DAY)
    if len(returns) == 1 and len(mentions) == 1 and not mentions[0].end:
        return [replace(mentions[0], end=returns[0].start)]
    if not having(DEPARTURE) and len(days) > 1:
        message = "the only dates are those of the itinerary's days. Confirm that they are on sale."
        draft.doubt("unlabelled_dates", "departures", message, days[0].span.evidence())
        return [replace(days[0], end=days[-1].start)]
    return mentions


def _put_rows(
    flyer: Flyer, mentions: list[Mention], annotations: Annotations, draft: Draft
) -> None:
    announced = announced_years(flyer)
    sent_on = flyer.sender.sent_on
    years = settle_years(mentions, announced=announced, guess=sent_on.year if sent_on else _NO_YEAR)
    rows: dict[date, Values] = {}
    for mention in mentions:
        at = mention.span.evidence()
        start, end = mention.dates(years.of[mention])
        if start is None or (mention.end and end is None):
            message = f'"{at.text}" is no day of {years.of[mention]}. Correct the dates.'
            draft.doubt("unread_date", "departures", message, at)
            continue
        row = {"start": start, "end": end, **annotations.of(mention)}
        earlier = rows.setdefault(start, row)
        earlier["end"] = earlier["end"] or end
        if earlier != row | {"end": end or earlier["end"]}:
            message = f'"{at.text}" is printed twice, with different details. Say which is right.'
            draft.doubt("rival_departure", "departures", message, at)
    spans = [span for mention in mentions for span in (mention.span, *annotations.spans(mention))]
    draft.put("departures", [rows[start] for start in sorted(rows)], (s.evidence() for s in spans))
    if years.unsettled:
        first = years.unsettled[0]
        message = (
            f'nothing in the file or its name settles the year of "{first.span.text}"; '
            f"it was taken as {years.of[first]}. Confirm it."
        )
        draft.doubt("unsettled_year", "departures", message, first.span.evidence())
    else:
        printed = all(mention.year for mention in mentions)
        draft.prove(
            "departures",
            "the year is printed with each date"
            if printed
            else "the year follows from the headline, the file's name or the other dates",
        )


def _read_period(flyer: Flyer, roles: dict[Mention, str], draft: Draft) -> None:
    spans = [mention.span for mention, role in roles.items() if role == PERIOD]
    for line, found in flyer.calendar.by_line.items():
        section = flyer.sections.kind_of(line)
        labelled = section == "dates" or WORDS.pattern("period", "departure").search(line.folded)
        stands_alone = not section and len(line.text) < 45
        if (
            not found.mentions
            and not WORDS.has("other_date", line.folded)
            and section in (None, "dates", "rates")
        ):
            spans += [
                span
                for span, months in found.months
                if (
                    labelled
                    and len(line.text) < 70
                    and (len(months) > 1 or "departures" not in draft.values)
                )
                or (stands_alone and len(months) > 1)
            ]
    draft.put(
        "travel_period",
        "; ".join(dict.fromkeys(s.text for s in spans)),
        (s.evidence() for s in spans),
    )
