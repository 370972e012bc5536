"""Signs that the list of departures is not the whole truth."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from tallyport.core.draft import Draft
from tallyport.documents.dates import Mention
from tallyport.documents.lines import Span, TextLine
from tallyport.packs.tours.dates.roles import Role
from tallyport.packs.tours.duration import Duration
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.prices.roles import UNPLACED, Placed
from tallyport.packs.tours.vocabulary import CONTACT, WORDS

_SPOILT_MONTH = r"(?:[a-z\d]{0,8}[a-z][a-z\d]?\.?\s?)?"
_SPOILT_RANGE = re.compile(
    rf"\W*{_SPOILT_MONTH}(?P<first>\d\d?)\s?-\s?{_SPOILT_MONTH}(?P<last>\d\d?)(?![\d:])"
    rf"(?!\s?{WORDS.regex('group_size', 'ages')})"
)
"""What is left of "NOV 14-18" when OCR spoils the month, or it is in an unknown language."""
_PROSE = (DAY, "notes", "payment", "inclusions", "exclusions", "options", "flights", "hotels")


def doubt_dates(
    flyer: Flyer,
    roles: dict[Mention, Role],
    departures: list[Mention],
    placed: list[Placed],
    duration: Duration,
    draft: Draft,
) -> None:
    listed = {mention.span.line for mention in departures}
    near = {other for line in listed for other in flyer.layout.around(line, x=6, y=2.5)}
    unexplained = [mention.span for mention, role in roles.items() if role is Role.UNEXPLAINED]
    for span in (*unexplained, *_unread(flyer, listed, near, duration)):
        message = f'"{span.line.text}" looks like a date but was not understood. Check the dates.'
        draft.doubt("unread_date", "departures", message, span.line.evidence())
    if unlabelled := [mention for mention, role in roles.items() if role is Role.UNLABELLED]:
        at = unlabelled[0].span.evidence()
        message = f'nothing says whether "{at.text}" is a departure. Check the dates.'
        draft.doubt("unlabelled_dates", "departures", message, at)
    elif Role.DEPARTURE in roles.values():
        draft.prove("departures", "each stands under a label for dates or is as long as the tour")
    if departures:
        _doubt_day_order(flyer, departures, draft)
        _doubt_broken_ranges(departures, duration, draft)
        _doubt_loose_surcharges(flyer, placed, near, draft)
    else:
        _doubt_absence(flyer, roles, draft)


def _unread(
    flyer: Flyer, listed: set[TextLine], near: set[TextLine], duration: Duration
) -> Iterator[Span]:
    for line in flyer.lines:
        found, section = flyer.calendar.by_line.get(line), flyer.sections.kind_of(line)
        if line in listed:
            yield from found.unread if found else []
        if flyer.calendar.mentions(line) or section in _PROSE or line.span().struck:
            continue
        if CONTACT.search(line.folded) or len(line.text) > 60:
            continue
        in_the_list = line in near or section == "dates"
        spoilt = _SPOILT_RANGE.match(flyer.rest[line])
        as_long = spoilt and duration.matches(int(spoilt["last"]) - int(spoilt["first"]) + 1)
        if (found and found.unread) or (spoilt and (in_the_list or as_long)):
            yield line.span()


def _doubt_day_order(flyer: Flyer, departures: list[Mention], draft: Draft) -> None:
    for mention in departures:
        either_way = mention.start.day <= 12 and mention.start.day != mention.start.month
        iso = mention.span.text[:4].isdigit()
        if mention.numeric and either_way and not (iso or flyer.calendar.order_is_proven):
            order = "day first" if flyer.calendar.day_first else "month first"
            message = f'"{mention.span.text}" can be read two ways and was taken {order}. Check it.'
            draft.doubt("unclear_day_order", "departures", message, mention.span.evidence())


def _doubt_broken_ranges(departures: list[Mention], duration: Duration, draft: Draft) -> None:
    """A range that has lost its dash, or is set in two columns, reads as two departures."""
    singles = [mention for mention in departures if not mention.end]
    ranges = {mention.start[:2] for mention in departures if mention.end}
    suspects = [single for single in singles if ranges and single.start[:2] not in ranges]
    for first, second in pairwise(singles):
        level = first.span.box.shared_height(second.span.box) > 0
        joined = Mention(first.span, first.start, second.start)
        if (level or len(singles) == 2) and duration.matches(joined.length):
            suspects.append(second)
    if suspects:
        at = suspects[0].span.evidence()
        message = f'"{at.text}" may be part of a range, not a departure. Check the dates.'
        draft.doubt("unread_date", "departures", message, at)


def _doubt_loose_surcharges(
    flyer: Flyer, placed: list[Placed], near: set[TextLine], draft: Draft
) -> None:
    for entry in placed:
        line = entry.amount.span.line
        loose = entry.role == "surcharge" or (entry.role == UNPLACED and line in near)
        seasonal = entry.role in ("fee", "note", "option") and line in flyer.calendar.by_line
        if loose or seasonal:
            message = f'"{line.text}" may change the price of some dates. Check the price of each.'
            draft.doubt("unclear_date_price", "departures", message, entry.amount.span.evidence())


def _doubt_absence(flyer: Flyer, roles: dict[Mention, Role], draft: Draft) -> None:
    if struck := [mention for mention, role in roles.items() if role is Role.STRUCK_OUT]:
        message = "every date is struck out. Check whether the tour is still on sale."
        draft.doubt("no_dates_left", "departures", message, struck[0].span.evidence())
    if "travel_period" in draft.values:
        return
    for section in flyer.sections.named("dates"):
        if not any(WORDS.has("period", span.line.folded) for span in section.body):
            at = section.heading.evidence()
            message = f'no date was read under "{at.text}". Add the dates.'
            draft.doubt("unread_date", "departures", message, at)
    if others := [mention for mention, role in roles.items() if role is not Role.NOTICE]:
        at = others[0].span.evidence()
        message = f'no departure was found, but "{at.text}" is printed. Check the dates.'
        draft.doubt("unread_date", "departures", message, at)
