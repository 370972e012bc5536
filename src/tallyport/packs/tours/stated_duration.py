"""How long the tour is."""

from __future__ import annotations

from dataclasses import replace

from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate
from tallyport.documents.lines import Span
from tallyport.packs.tours.duration import Duration
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.lengths import Length
from tallyport.packs.tours.vocabulary import WORDS

_OF_THE_TOUR, _OF_THE_STAY, _INCIDENTAL = "length of the tour", "nights of lodging", "incidental"
_ABOUT_OTHER_THINGS = ("exclusions", "notes", "options")
_SMALL_PRINT = (DAY, "inclusions", "payment", "hotels", *_ABOUT_OTHER_THINGS)


def read_duration(flyer: Flyer, draft: Draft) -> list[Span]:
    """Returns where the duration is printed."""
    roles = {length: _role(flyer, length) for length in flyer.lengths}
    stated = [length for length, role in roles.items() if role == _OF_THE_TOUR]
    stays = [length for length, role in roles.items() if role == _OF_THE_STAY]
    # Nights in several hotels could be added up or be alternatives.
    options = [length for length in stated if length.is_pair] or stated or stays * (len(stays) == 1)
    best = max(options, key=_prominence, default=None)
    agreeing = [length for length in options if best and _agree(length, best)]
    draft.candidates += [
        Candidate("days", length.span.text, role, length in agreeing, length.span.evidence())
        for length, role in roles.items()
    ]
    if best is None:
        return _read_unstated(flyer, draft)

    for name in ("days", "nights"):
        if giving := [one for one in (best, *agreeing) if getattr(one, name) is not None]:
            draft.put(name, getattr(giving[0], name), (one.span.evidence() for one in giving))
    draft.prove("days", f'stated as "{best.span.text}"')
    if rivals := [length for length in options if length not in agreeing]:
        at = rivals[0].span.evidence()
        message = f'"{at.text}" disagrees with "{best.span.text}". Say which is right.'
        draft.doubt("rival_duration", "days", message, at)
    _weigh_against_itinerary(flyer, best, draft)
    return [one.span for one in agreeing if (one.days, one.nights) == (best.days, best.nights)]


def _prominence(length: Length) -> tuple[bool, float]:
    return length.days is not None, round(length.span.line.size, 3)


def _role(flyer: Flyer, length: Length) -> str:
    line = length.span.line
    section = flyer.sections.kind_of(line)
    if length.is_pair:
        return _INCIDENTAL if section in _ABOUT_OTHER_THINGS else _OF_THE_TOUR
    if WORDS.has("lead_time", line.folded):
        return _INCIDENTAL
    if length.nights and WORDS.has("lodging", _words_after(flyer, length.span)[:30]):
        return _OF_THE_STAY
    stands_out = flyer.is_prominent(line) or len(line.text) <= len(length.span.text) + 14
    heads_the_text = line.line.bold and line.page.index == 0 and line.box.top < 0.3
    one_of_many = sum(other.span.line is line for other in flyer.lengths) > 1
    if section in _SMALL_PRINT or one_of_many:
        return _INCIDENTAL
    return _OF_THE_TOUR if stands_out or heads_the_text else _INCIDENTAL


def _words_after(flyer: Flyer, span: Span) -> str:
    after = span.line.folded[span.end :]
    below = flyer.layout.below(span.line, reach=1) if len(after) < 6 else None
    return f"{after} {below.folded}" if below else after


def _agree(one: Length, other: Length) -> bool:
    if (one.days is None) == (other.days is None):
        return (one.days, one.nights) == (other.days, other.nights)
    return Duration(one.days or other.days, one.nights or other.nights).is_possible


def _weigh_against_itinerary(flyer: Flyer, stated: Length, draft: Draft) -> None:
    last_day = max(flyer.days, default=0)
    if not last_day:
        return
    # A day spent on a night flight is often left out of one or the other.
    complete = set(flyer.days) == set(range(1, last_day + 1))
    too_long = last_day > (stated.days or (stated.nights or 0) + 2) + 1
    if last_day == stated.days:
        draft.prove("days", "the itinerary ends on that day")
    elif too_long or (complete and last_day < (stated.days or 0) - 1):
        at = stated.span.evidence()
        message = f'it says "{at.text}", but the itinerary has {last_day} days. Say which is right.'
        draft.doubt("itinerary_contradicts_duration", "days", message, at)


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
