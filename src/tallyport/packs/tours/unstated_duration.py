"""When a flyer is right to have no duration, and when one may have been missed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import PurePath

from rapidfuzz.distance import Levenshtein

from tallyport.core.evidence import Evidence
from tallyport.core.text import fold
from tallyport.documents.lines import Span, TextLine
from tallyport.packs.tours.duration import Duration
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.length_roles import ABOUT_OTHER_THINGS
from tallyport.packs.tours.lengths import counts_in
from tallyport.packs.tours.stated_duration import ends_at_home
from tallyport.packs.tours.tour import Tour
from tallyport.packs.tours.vocabulary import WORDS

_SHORT_LINE = 45
_FOOT_OF_THE_PAGE = 0.92
_COUNTED = re.compile(r"(?<![\d.,:])\d\d?\s?([a-z]{3,})")
_LETTERS = WORDS.regex("day_letters", "night_letters").removeprefix("(?<![a-z])")
_ABBREVIATED = re.compile(rf"(?<![\d.,:])\d\d?\s?{_LETTERS}|\b(?:\w\w?d\W*\d|\d\d?d\W*\w)\w?n\b")
_BARE_COUNT = re.compile(r"\W*(?:[2-9]|[12]\d)\W*[^\W\d]?\W*")
_ANY_UNIT = WORDS.pattern("days", "nights", "other_lengths")
_OVERNIGHT = WORDS.pattern("lodging", "flight")


def weigh_duration(tour: Tour, other: Tour, *, read_whole: bool) -> None:
    """Doubt a duration that is absent, or half absent, unless nothing hints at more.

    `other` is the second reading, and `read_whole` says whether it took in every page.
    """
    draft, flyers = tour.draft, (tour.flyer, other.flyer)
    if "days" in draft.proofs:
        if lost := next(_lost_halves(tour), None):
            _doubt_reading(tour, lost)
    elif hint := next((span for flyer in flyers for span in _hints(flyer)), None):
        _doubt_reading(tour, hint)
    elif named := _in_the_name(tour.flyer):
        _take_from_the_name(tour, *named)
    elif reason := _reason_for_none(tour.flyer, read_whole=read_whole):
        draft.prove("days", reason)
    else:
        message = "no duration is printed. Supply it, or confirm that the tour has none."
        draft.doubt("no_duration", "days", message)


def _doubt_reading(tour: Tour, hint: Span) -> None:
    message = f'"{hint.text}" may be the duration, or part of it. Check the duration.'
    tour.draft.doubt("no_duration", "days", message, hint.evidence())


def _reason_for_none(flyer: Flyer, *, read_whole: bool) -> str | None:
    is_typed = all(map(flyer.layout.is_typed, flyer.layout.pages))
    if not (is_typed or read_whole):
        return None
    if flyer.days:
        is_whole = flyer.has_every_day(max(flyer.days)) and ends_at_home(flyer)
        return "the itinerary has every day from the first to the way home" if is_whole else None
    # Whoever lists a hotel or a flight has nearly always printed a length too.
    included = (span for part in flyer.sections.named("inclusions") for span in part.body)
    if any(_OVERNIGHT.search(span.line.folded) for span in included):
        return None
    return "none is printed"


def _hints(flyer: Flyer) -> Iterator[Span]:
    """Whatever looks like a duration, or like what OCR may have left of one."""
    for length in flyer.lengths:
        line = length.span.line
        is_a_term = flyer.sections.kind_of(line) in ("payment", *ABOUT_OTHER_THINGS)
        if length.is_pair or not (is_a_term or WORDS.has("lead_time", line.folded)):
            yield length.span
    for line in flyer.lines:
        text = flyer.rest[line]
        is_listed = flyer.sections.kind_of(line) in (DAY, "highlights", *ABOUT_OTHER_THINGS)
        if is_listed and not flyer.is_prominent(line):
            continue
        if len(text) <= _SHORT_LINE or flyer.is_prominent(line):
            has_unit = _ANY_UNIT.search(text) or _has_spoilt(text, "days", "nights")
            has_unit = has_unit or _counts_the_itinerary(flyer, line)
            if has_unit or _ABBREVIATED.search(text) or _is_a_bare_count(flyer, line):
                yield line.span()


def _lost_halves(tour: Tour) -> Iterator[Span]:
    """In "S DAYS / 4 NIGHTS" the nights are found, and the days must not go missing unseen."""
    flyer = tour.flyer
    for unit in (name for name in ("days", "nights") if name not in tour.draft.values):
        for span in tour.printed["days"]:
            near = flyer.layout.around(span.line, x=1, y=1)
            for line in (span.line, *(one for one in near if flyer.letters(one) < 9)):
                text = flyer.rest[line]
                is_garbled = re.search(rf"(?:^\W*\w?|#\W*\w)\w?\s?{_unit(unit)}", text)
                if line.is_ocr and (is_garbled or _has_spoilt(text, unit)):
                    yield line.span()


def _unit(key: str) -> str:
    return WORDS.regex(key).removeprefix("(?<![a-z])")


def _has_spoilt(text: str, *keys: str) -> bool:
    units = [unit for unit in WORDS.phrases(*keys) if len(unit) > 3]
    return any(
        Levenshtein.distance(word, unit) <= 1 for word in _COUNTED.findall(text) for unit in units
    )


def _counts_the_itinerary(flyer: Flyer, line: TextLine) -> bool:
    """In a language that we have no words of."""
    counted = flyer.days and re.search(
        rf"(?<![\w.,:]){max(flyer.days)} [a-z]{{3}}", flyer.rest[line]
    )
    return bool(counted and not flyer.sections.of(line) and not flyer.calendar.mentions(line))


def _is_a_bare_count(flyer: Flyer, line: TextLine) -> bool:
    """As beside a sun or a moon. In a row of rates it counts people; at the foot, a logo."""
    return (
        _BARE_COUNT.fullmatch(flyer.rest[line]) is not None
        and line.size >= 0.9 * flyer.layout.body_size
        and line.box.top < _FOOT_OF_THE_PAGE
        and not flyer.calendar.mentions(line)
        and not (flyer.sections.of(line) and any(map(flyer.amounts.get, flyer.layout.row(line))))
    )


def _in_the_name(flyer: Flyer) -> tuple[str, Duration] | None:
    for name in flyer.file_names:
        for _, days, nights in counts_in(fold(PurePath(name).stem).replace("_", " ")):
            if Duration(days, nights).is_possible:
                return name, Duration(days, nights)
    return None


def _take_from_the_name(tour: Tour, name: str, duration: Duration) -> None:
    """Names are copied from file to file, so one is believed only if the itinerary agrees."""
    draft = tour.draft
    is_borne_out = bool(duration.days) and draft.values.get("days") == duration.days
    if is_borne_out or "days" not in draft.values:
        place = Evidence(name, rule="the file's name")
        draft.put("days", duration.days, [place])
        draft.put("nights", duration.nights, [place])
    if is_borne_out:
        draft.prove("days", "the itinerary ends on that day")
    else:
        message = f'no duration is printed. The file is called "{name}". Check the duration.'
        draft.doubt("no_duration", "days", message)
