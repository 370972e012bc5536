"""What a date on a flyer is for, by its own words and those around it."""

from __future__ import annotations

import re
from enum import StrEnum

from tallyport.documents.dates import Mention
from tallyport.documents.lines import TextLine
from tallyport.documents.vocabulary import LANGUAGE
from tallyport.packs.tours.dates.setting import Setting, names_a_departure
from tallyport.packs.tours.dates.vocabulary import DATE_WORDS
from tallyport.packs.tours.duration import Duration
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.vocabulary import WORDS


class Role(StrEnum):
    DEPARTURE = "departure"
    UNLABELLED = "departure without a label"
    RETURN = "return"
    STRUCK_OUT = "struck out"
    PERIOD = "travel period"
    CLOSED = "closed date"
    ITINERARY_DAY = "itinerary day"
    DURING = "trip day"
    OTHER_FARE = "date of another fare"
    NOTICE = "deadline or notice"
    IN_PASSING = "mentioned in passing"
    UNEXPLAINED = "unexplained"


Roles = dict[Mention, Role]

_SMALL_PRINT = ("inclusions", "exclusions", "notes", "options", "hotels")
_SHORTEST_PERIOD = 14
_IN_HISTORY = re.compile(rf"[\s,]*(?:{LANGUAGE.regex('date_filler')}\s*)?1[0-9]\d\d(?![\d:h/-])")
_NUMBERED_ITEM = re.compile(r"\d\d?-[^\W\d]+")
"""A stop on a map, such as "3-Mar del Plata"."""
_OPENS = re.compile(rf"{DATE_WORDS.regex('opening')}\W*$")
_CLOSES = re.compile(rf"^\W*{LANGUAGE.regex('date_range')}\W*$")


def having(roles: Roles, *wanted: Role) -> list[Mention]:
    return [mention for mention, role in roles.items() if role in wanted]


def is_labelled(flyer: Flyer, mention: Mention, words: Setting) -> bool:
    opening, colon, _ = words.before[:45].partition(":")
    label = f"{opening if colon else ''} {words.before.replace('#', '')[-30:]} {words.heading}"
    return _in_the_dates_section(flyer, mention.span.line) or WORDS.has("departure", label)


def role_of(
    flyer: Flyer, mention: Mention, words: Setting, duration: Duration, *, among_exact: bool
) -> Role | None:
    """`among_exact` says that some range on the flyer is as long as the tour."""
    line, length = mention.span.line, mention.length
    section = flyer.sections.kind_of(line)
    fitting, labelled = duration.matches(length), is_labelled(flyer, mention, words)

    is_fraction = mention.numeric and not mention.year and not (labelled or fitting)
    if is_fraction and not (words.alone and re.match(r"\d\d/\d\d", mention.span.text)):
        return None  # As in "4/5-star".
    if _NUMBERED_ITEM.fullmatch(mention.span.text) and not (labelled or words.bare):
        return None
    if not (words.alone or labelled or length) and _IN_HISTORY.match(words.after):
        return None
    if mention.span.struck:
        return Role.STRUCK_OUT
    if any(word.struck for word in mention.span.words):
        return Role.UNEXPLAINED
    if section == DAY and (flyer.sections.is_heading(line) or (words.alone and not length)):
        return Role.ITINERARY_DAY
    if section == DAY and not (fitting and words.alone):
        return Role.UNEXPLAINED if fitting or labelled else Role.IN_PASSING
    if role := _as_a_notice(flyer, mention, words, fitting=fitting, labelled=labelled):
        return role
    if not length and _is_a_return(words):
        return Role.RETURN
    if not fitting and _is_period(flyer, mention, words, duration, among_exact=among_exact):
        return Role.PERIOD
    if not length and (_OPENS.search(words.before) or DATE_WORDS.has("onwards", words.after)):
        return Role.UNEXPLAINED if labelled or words.alone else Role.IN_PASSING
    if section in _SMALL_PRINT or DATE_WORDS.has("asides", f"{words.own} {words.over}"):
        stands_out = fitting or labelled or words.alone
        return Role.UNEXPLAINED if stands_out else Role.IN_PASSING
    if labelled or fitting or line in flyer.lengths_on:
        return Role.DEPARTURE
    if not length and _CLOSES.match(words.before):
        return Role.NOTICE
    if words.alone:
        return Role.DEPARTURE if length and flyer.is_prominent(line) else Role.UNLABELLED
    return Role.UNEXPLAINED


def _as_a_notice(
    flyer: Flyer, mention: Mention, words: Setting, *, fitting: bool, labelled: bool
) -> Role | None:
    line = mention.span.line
    before = words.before.replace("#", "")[-45:]
    if DATE_WORDS.has("closed", before):
        return Role.CLOSED
    if DATE_WORDS.has("closed", words.heading):
        # After a label with dates of its own, this may be the list above going on.
        above = flyer.layout.above(line, reach=2)
        resumes = (
            above and DATE_WORDS.has("closed", above.folded) and flyer.calendar.mentions(above)
        )
        is_cut_off = above and resumes and not above.text.endswith((",", "/", "&"))
        return Role.UNEXPLAINED if is_cut_off else Role.CLOSED
    if flyer.sections.kind_of(line) == "payment" or WORDS.has("other_date", before):
        return Role.UNEXPLAINED if fitting else Role.NOTICE
    if not WORDS.has("other_date", words.heading if labelled else f"{words.own} {words.heading}"):
        return None
    left = flyer.layout.left_of(line, reach=25)
    is_a_later_column = left and flyer.calendar.mentions(left) and not names_a_departure(words.over)
    return Role.UNEXPLAINED if fitting or (labelled and not is_a_later_column) else Role.NOTICE


def _is_a_return(words: Setting) -> bool:
    own = LANGUAGE.pattern("weekdays").sub("", words.before)[-15:].strip("#:,. ")
    ends_a_row = DATE_WORDS.pattern("last_day").fullmatch(words.over.strip(": "))
    return WORDS.has("return", own or words.heading) or bool(ends_a_row)


def _in_the_dates_section(flyer: Flyer, line: TextLine) -> bool:
    """A heading stands over the first column of a grid only."""
    if flyer.sections.of(line):
        return flyer.sections.kind_of(line) == "dates"
    row = (other for other in flyer.layout.row(line) if other in flyer.calendar.by_line)
    return any(flyer.sections.kind_of(other) == "dates" for other in row)


def _is_period(
    flyer: Flyer, mention: Mention, words: Setting, duration: Duration, *, among_exact: bool
) -> bool:
    """Among ranges as long as the tour, a much longer one is more likely a misreading."""
    line = mention.span.line
    if mention.length is None:
        is_only = len(flyer.calendar.mentions(line)) == 1
        if is_only and DATE_WORDS.has("recurring", words.own) and _OPENS.search(words.before):
            return True
        return WORDS.has("period", words.before) and not WORDS.has("departure", words.before)
    trip = duration.days or duration.nights or _SHORTEST_PERIOD
    around = f"{words.own} {words.heading}"
    called_so = WORDS.has("period", around) or DATE_WORDS.has("special", around)
    is_a_season = called_so or flyer.sections.kind_of(line) == "rates"
    return mention.length >= max(_SHORTEST_PERIOD, 2 * trip) and (is_a_season or not among_exact)
