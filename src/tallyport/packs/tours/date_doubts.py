"""Signs that the list of departures is not the whole truth."""

from __future__ import annotations

import re

from tallyport.core.draft import Draft
from tallyport.documents.dates import Mention
from tallyport.documents.lines import Span, TextLine
from tallyport.packs.tours.amount_roles import UNPLACED, Placed
from tallyport.packs.tours.date_roles import DEPARTURE, STRUCK_OUT, UNEXPLAINED, UNLABELLED
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.vocabulary import CONTACT, WORDS

# What is left of "NOV 14-18" when OCR spoils the month.
_SPOILT_RANGE = re.compile(
    r"^\W*(?:[a-z\d]{3,9}\.?\s?)?\d\d?\s?-\s?(?:[a-z\d]{3,9}\.?\s?)?\d\d?(?![\d:])(?!\s?[a-z])"
)
_PROSE = (DAY, "notes", "payment", "inclusions", "exclusions", "options", "flights", "hotels")


def doubt_dates(
    flyer: Flyer, roles: dict[Mention, str], placed: list[Placed], draft: Draft
) -> None:
    departures = [mention for mention, role in roles.items() if role == DEPARTURE]
    unlabelled = [mention for mention, role in roles.items() if role == UNLABELLED]
    listed = {mention.span.line for mention in departures or unlabelled}
    for span in _unread(flyer, roles, listed):
        message = f'"{span.line.text}" looks like a date but was not understood. Check the dates.'
        draft.doubt("unread_date", "departures", message, span.line.evidence())
    if unlabelled:
        at = unlabelled[0].span.evidence()
        message = f'nothing says whether "{at.text}" is a departure. Check the dates.'
        draft.doubt("unlabelled_dates", "departures", message, at)
    elif departures:
        draft.prove("departures", "each stands under a label for dates or is as long as the tour")
    _doubt_day_order(flyer, departures or unlabelled, draft)
    if listed:
        _doubt_loose_surcharges(flyer, placed, listed, draft)
    elif struck := [mention for mention, role in roles.items() if role == STRUCK_OUT]:
        message = "every date is struck out. Check whether the tour is still on sale."
        draft.doubt("no_dates_left", "departures", message, struck[0].span.evidence())
    elif (headings := flyer.sections.named("dates")) and "travel_period" not in draft.values:
        at = headings[0].heading.evidence()
        if not any(WORDS.has("period", span.line.folded) for span in headings[0].body):
            draft.doubt(
                "unread_date",
                "departures",
                f'no date was read under "{at.text}". Add the dates.',
                at,
            )


def _unread(flyer: Flyer, roles: dict[Mention, str], listed: set[TextLine]) -> list[Span]:
    spans = [mention.span for mention, role in roles.items() if role == UNEXPLAINED]
    near = {other for line in listed for other in flyer.layout.around(line, x=6, y=2)} | listed
    for line in flyer.lines:
        found = flyer.calendar.by_line.get(line)
        section = flyer.sections.kind_of(line)
        if line in listed:
            spans += found.unread if found else []
        elif section not in _PROSE and not CONTACT.search(line.folded) and not line.span().struck:
            if found and found.unread and not found.mentions and len(line.text) < 45:
                spans += found.unread
            elif (
                not (found and found.mentions)
                and (line in near or section == "dates")
                and _SPOILT_RANGE.match(flyer.rest[line])
            ):
                spans.append(line.span())
    return spans


def _doubt_day_order(flyer: Flyer, mentions: list[Mention], draft: Draft) -> None:
    for mention in mentions:
        either_way = mention.start.day <= 12 and mention.start.day != mention.start.month
        iso = mention.span.text[:4].isdigit()
        if mention.numeric and either_way and not (iso or flyer.calendar.order_is_proven):
            order = "day first" if flyer.calendar.day_first else "month first"
            message = (
                f'"{mention.span.text}" can be read two ways; it was taken {order}. Confirm it.'
            )
            draft.doubt("unclear_day_order", "departures", message, mention.span.evidence())


def _doubt_loose_surcharges(
    flyer: Flyer, placed: list[Placed], listed: set[TextLine], draft: Draft
) -> None:
    near = {other for line in listed for other in flyer.layout.around(line, x=6, y=2.5)}
    for entry in placed:
        line = entry.amount.span.line
        loose = entry.role == "surcharge" or (entry.role == UNPLACED and line in near)
        seasonal = entry.role in ("fee", "note") and line in flyer.calendar.by_line
        if loose or seasonal:
            at = entry.amount.span.evidence()
            message = f'"{line.text}" may raise the price of some dates. Check the price of each.'
            draft.doubt("unclear_date_price", "departures", message, at)
