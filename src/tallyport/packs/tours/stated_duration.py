"""How long the tour is, where the flyer says so."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import chain

from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate
from tallyport.documents.lines import Span
from tallyport.documents.vocabulary import LANGUAGE
from tallyport.packs.tours.duration import Duration
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY, day_numbers
from tallyport.packs.tours.length_roles import (
    OF_A_PART,
    OF_THE_TOUR,
    has_other_words,
    roles_of_lengths,
)
from tallyport.packs.tours.lengths import Length
from tallyport.packs.tours.vocabulary import WORDS

_ANOTHER_COUNT = re.compile(
    rf"(?<![\w.,:/])(\d\d?)\s?(?:[/&,-]|{LANGUAGE.regex('date_range')}|{WORDS.regex('or')})\s?$"
)


def read_duration(flyer: Flyer, draft: Draft) -> list[Span]:
    """Returns where the duration is printed."""
    roles = roles_of_lengths(flyer)
    options = _options(flyer, roles)
    best = max(options, key=_prominence, default=None)
    agreeing = [length for length in options if best and _agree(length, best)]
    chosen = set(agreeing)
    draft.candidates += [
        Candidate("days", length.span.text, role, length in chosen, length.span.evidence())
        for length, role in roles.items()
    ]
    if best is None:
        return _read_unstated(flyer, draft)

    for name in ("days", "nights"):
        if giving := [one for one in (best, *agreeing) if getattr(one, name) is not None]:
            draft.put(name, getattr(giving[0], name), (one.span.evidence() for one in giving))
    draft.prove("days", f'stated as "{best.span.text}"')
    stated = Duration.of(draft.values)
    rivals = (
        length.span
        for length in options
        if not (length in chosen and _fits(length, stated))
        and not _is_without_the_flight(flyer, length, stated)
        and not _is_outvoted(flyer, length, best)
    )
    if rival := next(chain(rivals, _counts_before(flyer, best)), None):
        at = rival.evidence()
        message = f'"{at.text}" disagrees with "{best.span.text}". Say which is right.'
        draft.doubt("rival_duration", "days", message, at)
    _weigh_against_itinerary(flyer, best, stated, draft)
    return [one.span for one in agreeing if (one.days, one.nights) == (best.days, best.nights)]


def ends_at_home(flyer: Flyer) -> bool:
    """Whether the itinerary's last day reads like the end of a tour."""
    last = max(flyer.days, default=0)
    days = (day for day in flyer.sections.named(DAY) if last in day_numbers(day.heading))
    return any(WORDS.has("homeward", span.line.folded) for day in days for span in day.body)


def _options(flyer: Flyer, roles: dict[Length, str]) -> list[Length]:
    stated = [length for length, role in roles.items() if role == OF_THE_TOUR]
    parts = [length for length, role in roles.items() if role == OF_A_PART]
    if pairs := [length for length in stated if length.is_pair]:
        largest = max(length.span.line.size for length in pairs)
        stated = [one for one in stated if one.is_pair or one.span.line.size > 1.2 * largest]
    if not stated:
        # Nights in several hotels could be added up or be alternatives.
        stays = [one for one in parts if not WORDS.has("part_of_trip", one.span.line.folded)]
        is_one = len({one.nights for one in parts}) == 1 and sum(not p.is_pair for p in parts) < 2
        return stays if is_one else []
    # What is as long as the whole is no part of it: it repeats the duration, or contradicts it.
    longest = max(length.reach for length in stated)
    return stated + [one for one in parts if one.is_pair and one.reach >= longest]


def _prominence(length: Length) -> tuple[bool, bool, float]:
    return length.is_pair, length.days is not None, round(length.span.line.size, 3)


def _agree(one: Length, other: Length) -> bool:
    together = Duration(one.days or other.days, one.nights or other.nights)
    counted_alike = (one.days is None) == (other.days is None) or other.is_pair
    return (
        _fits(other, together) and (counted_alike or together.is_possible) and _fits(one, together)
    )


def _fits(length: Length, duration: Duration) -> bool:
    return length.days in (None, duration.days) and length.nights in (None, duration.nights)


def _is_without_the_flight(flyer: Flyer, length: Length, stated: Duration) -> bool:
    """The same nights and a day fewer. From OCR, the itinerary must bear out the longer count."""
    if (length.reach + 1, length.nights) != (stated.days, stated.nights):
        return False
    is_typed = not any(one.span.line.is_ocr for one in flyer.lengths if one.is_pair)
    ends = (stated.days, length.days) if is_typed else (stated.days,)
    return max(flyer.days, default=0) in ends


def _is_outvoted(flyer: Flyer, length: Length, best: Length) -> bool:
    """Small print about a visa or another tour, where the itinerary bears the duration out."""
    is_whole = flyer.has_every_day(best.days or 0) and len(flyer.days) > 1
    is_aside = length.days != best.days and (not length.is_pair or has_other_words(flyer, length))
    return is_whole and is_aside and bool(length.days) and not flyer.is_prominent(length.span.line)


def _counts_before(flyer: Flyer, length: Length) -> list[Span]:
    """The other count in "9 / 12 days", which offers a choice."""
    line = length.span.line
    match = _ANOTHER_COUNT.search(flyer.rest[line][: length.span.start])
    if not match or int(match[1]) >= length.reach or flyer.calendar.mentions(line):
        return []
    return [line.span(*match.span(1))]


def _weigh_against_itinerary(flyer: Flyer, best: Length, stated: Duration, draft: Draft) -> None:
    last_day = max(flyer.days, default=0)
    if not last_day:
        return
    if last_day == stated.days:
        draft.prove("days", "the itinerary ends on that day")
        return
    # A day spent on a night flight is often left out of one or the other.
    most = (stated.days or (stated.nights or 0) + 2) + 1
    too_long = last_day > most and not _goes_on_as_an_extra(flyer, most - 1)
    # One that breaks off in mid-tour was not read to its end, or is only a sample.
    is_whole = flyer.has_every_day(last_day) and (ends_at_home(flyer) or not best.is_pair)
    if too_long or (is_whole and last_day < (stated.days or 0) - 1):
        at = best.span.evidence()
        message = f'it says "{at.text}", but the itinerary has {last_day} days. Say which is right.'
        draft.doubt("itinerary_contradicts_duration", "days", message, at)


def _goes_on_as_an_extra(flyer: Flyer, last_day: int) -> bool:
    """Whether the days after the tour's last are those of an extension, or one stray number."""
    if not set(flyer.days) >= set(range(1, last_day + 1)):
        return False
    later = [day for day in flyer.sections.named(DAY) if day_numbers(day.heading)[0] > last_day]
    if len(later) == 1 and day_numbers(later[0].heading)[0] > last_day + 2:
        return True
    opening = [day.heading.line for day in later[:1]]
    opening += [above for line in opening if (above := flyer.layout.above(line, reach=3))]
    return any(WORDS.has("add_on", line.folded) for line in opening)


def _read_unstated(flyer: Flyer, draft: Draft) -> list[Span]:
    for line in flyer.lines if max(flyer.days, default=1) == 1 else []:
        if (match := WORDS.pattern("day_tour").search(line.folded)) and not flyer.sections.of(line):
            span = line.span(*match.span())
            draft.put("days", 1, [span.evidence()])
            draft.prove("days", f'sold as a "{span.text}"')
            return [span]
    if flyer.days:
        last = flyer.sections.named(DAY)[-1].heading.evidence()
        draft.put("days", max(flyer.days), [replace(last, rule="the itinerary's last day")])
    return []
