"""How long the tour is."""

from __future__ import annotations

from dataclasses import replace

from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate, Evidence
from tallyport.documents.lines import Span
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.lengths import Length
from tallyport.packs.tours.vocabulary import WORDS

_OF_THE_TOUR, _OF_THE_STAY, _INCIDENTAL = "length of the tour", "nights of lodging", "incidental"
_SMALL_PRINT = (DAY, "inclusions", "exclusions", "notes", "payment", "options", "hotels")


def read_duration(flyer: Flyer, draft: Draft) -> list[Span]:
    """Returns where the chosen duration is printed."""
    roles = {length: _role(flyer, length) for length in flyer.lengths}
    stated = [length for length, role in roles.items() if role == _OF_THE_TOUR]
    pairs = [length for length in stated if length.is_pair]
    best = max(
        pairs or stated, key=lambda length: (bool(length.days), length.span.line.size), default=None
    )
    stays = [length for length, role in roles.items() if role == _OF_THE_STAY]
    best = best or (stays[0] if len({stay.nights for stay in stays}) == 1 else None)
    agreeing = [length for length in stated or stays if best and _agree(length, best)]
    draft.candidates += [
        Candidate("days", length.span.text, role, length in agreeing, length.span.evidence())
        for length, role in roles.items()
    ]
    if best is None:
        return _read_unstated(flyer, draft)

    for name in ("days", "nights"):
        giving = [length for length in (best, *agreeing) if getattr(length, name) is not None]
        if giving:
            draft.put(name, getattr(giving[0], name), (length.span.evidence() for length in giving))
    draft.prove("days", f'stated as "{best.span.text}"')
    if flyer.days and max(flyer.days) == best.days:
        draft.prove("days", "the itinerary ends on that day")
    _doubt(
        flyer, draft, best, rivals=[length for length in pairs or stated if length not in agreeing]
    )
    return [length.span for length in agreeing if length.is_pair == best.is_pair]


def _role(flyer: Flyer, length: Length) -> str:
    line = length.span.line
    in_small_print = flyer.sections.kind_of(line) in _SMALL_PRINT
    if WORDS.has("lead_time", line.folded) and not length.is_pair:
        return _INCIDENTAL
    if length.is_pair:
        elsewhere = flyer.sections.kind_of(line) in ("notes", "options", "exclusions")
        return _INCIDENTAL if elsewhere else _OF_THE_TOUR
    after = line.folded[length.span.end :]
    if length.nights:
        below = flyer.layout.below(line, reach=1) if len(after) < 6 else None
        if WORDS.has("lodging", f"{after} {below.folded if below else ''}"[:30]):
            return _OF_THE_STAY
    stands_out = flyer.is_prominent(line) or len(line.text) <= len(length.span.text) + 14
    heads_a_page = line.line.bold and line.page.index == 0 and line.box.top < 0.3
    many = sum(other.span.line is line for other in flyer.lengths) > 1
    return (
        _OF_THE_TOUR
        if (stands_out or heads_a_page) and not (in_small_print or many)
        else _INCIDENTAL
    )


def _agree(one: Length, other: Length) -> bool:
    if {one.days, one.nights, other.days, other.nights} - {None} and not (
        one.is_pair or other.is_pair
    ):
        days, nights = one.days or other.days, one.nights or other.nights
        if days and nights:
            return 0 <= days - nights <= 3
    return all(
        None in pair or pair[0] == pair[1]
        for pair in ((one.days, other.days), (one.nights, other.nights))
    )


def _doubt(flyer: Flyer, draft: Draft, best: Length, *, rivals: list[Length]) -> None:
    printed, at = best.span.text, best.span.evidence()
    if rivals:
        message = f'"{rivals[0].span.text}" disagrees with "{printed}". Say which is right.'
        draft.doubt("rival_duration", "days", message, rivals[0].span.evidence())
    last_day = max(flyer.days, default=0)
    # An arrival day after a night flight is often left out of one or the other.
    complete = set(flyer.days) == set(range(1, last_day + 1))
    if (
        best.days
        and last_day
        and (last_day > best.days + 1 or complete and last_day < best.days - 1)
    ):
        message = f'it says "{printed}", but the itinerary has {last_day} days. Say which is right.'
        draft.doubt("itinerary_contradicts_duration", "days", message, at)
    if not best.is_pair and best.nights and WORDS.has("lodging", best.span.line.folded):
        draft.prove("days", "these are the only nights of lodging named")


def _read_unstated(flyer: Flyer, draft: Draft) -> list[Span]:
    for line in flyer.lines:
        match = WORDS.pattern("day_tour").search(line.folded)
        if match and not flyer.sections.of(line) and max(flyer.days, default=1) == 1:
            span = line.span(*match.span())
            draft.put("days", 1, [span.evidence()])
            draft.prove("days", f'sold as a "{span.text}"')
            return [span]
    if flyer.days:
        last = flyer.sections.named(DAY)[-1].heading.evidence()
        evidence: Evidence = replace(last, rule="the itinerary's last day")
        draft.put("days", max(flyer.days), [evidence])
    return []
