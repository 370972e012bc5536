"""The role of every date on a flyer, each in the light of the others."""

from __future__ import annotations

import re

from tallyport.documents.dates import Day, Mention
from tallyport.documents.lines import TextLine
from tallyport.packs.tours.dates.itinerary import days_without_numbers, falls_within
from tallyport.packs.tours.dates.roles import Role, Roles, having, is_labelled, role_of
from tallyport.packs.tours.dates.setting import Setting, names_a_departure, setting_of
from tallyport.packs.tours.dates.vocabulary import DATE_WORDS
from tallyport.packs.tours.duration import Duration
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.labels import dated_line
from tallyport.packs.tours.prices.roles import OTHER_FARES, UNPLACED, Placed

Settings = dict[Mention, Setting]
_CLOCK = re.compile(r"\d\d[:h]\d\d")


def place_dates(flyer: Flyer, placed: list[Placed], duration: Duration) -> Roles:
    mentions = [mention for line in flyer.lines for mention in flyer.calendar.mentions(line)]
    settings = {mention: setting_of(flyer, mention) for mention in mentions}
    among_exact = any(duration.matches(mention.length) for mention in mentions)
    roles = {
        mention: role
        for mention, words in settings.items()
        if (role := role_of(flyer, mention, words, duration, among_exact=among_exact))
    }
    _set_aside_other_fares(flyer, roles, placed)
    for mention in days_without_numbers(flyer, roles, settings, duration):
        roles[mention] = Role.ITINERARY_DAY
    _set_aside_days_of_the_trip(flyer, roles, settings, duration)
    _question_weak_labels(flyer, roles, settings)
    _spread_along_the_list(flyer, roles, settings)
    return roles


def _set_aside_other_fares(flyer: Flyer, roles: Roles, placed: list[Placed]) -> None:
    """A table of children's fares repeats the dates. One that is nowhere else must not be lost."""

    def lines_of(entries: list[Placed]) -> set[TextLine | None]:
        return {dated_line(flyer, entry.amount.span.line) for entry in entries}

    lines = lines_of([entry for entry in placed if entry.role in OTHER_FARES])
    lines -= lines_of([entry for entry in placed if entry.is_fare or entry.role == UNPLACED])
    departures = having(roles, Role.DEPARTURE)
    elsewhere = {mention.start[:2] for mention in departures if mention.span.line not in lines}
    for mention in [mention for mention in roles if mention.span.line in lines]:
        is_lost = roles[mention] is Role.DEPARTURE and mention.start[:2] not in elsewhere
        roles[mention] = Role.UNEXPLAINED if is_lost else Role.OTHER_FARE


def _set_aside_days_of_the_trip(
    flyer: Flyer, roles: Roles, settings: Settings, duration: Duration
) -> None:
    """Flights and hotel nights that fall within a departure, and its start said again."""

    def is_a_detail(mention: Mention) -> bool:
        line = mention.span.line
        section = flyer.sections.kind_of(line)
        is_listed = section == "dates" or names_a_departure(settings[mention].over)
        is_timed = not is_listed and _CLOCK.search(line.folded)
        return section in ("flights", "hotels") or bool(is_timed)

    trips = [mention for mention in having(roles, Role.DEPARTURE) if not is_a_detail(mention)]
    starts = {trip.start[:2] for trip in trips}
    distinct = {(trip.start, trip.end): trip for trip in trips}.values()
    is_covered: dict[Day, bool] = {}
    for mention, role in roles.items():
        is_open = role in (Role.UNLABELLED, Role.UNEXPLAINED)
        if trips and is_a_detail(mention) and (is_open or role is Role.DEPARTURE):
            if (day := mention.start) not in is_covered:
                is_covered[day] = any(falls_within(mention, trip, duration) for trip in distinct)
            roles[mention] = Role.DURING if is_covered[day] else Role.UNEXPLAINED
        elif role is Role.UNLABELLED and not mention.end and mention.start[:2] in starts:
            roles[mention] = Role.DEPARTURE


def _question_weak_labels(flyer: Flyer, roles: Roles, settings: Settings) -> None:
    """A fair, a festival or a holiday can be as long as the tour, and a letter has a date."""
    departures = having(roles, Role.DEPARTURE)
    labelled = {m.start[:2] for m in departures if is_labelled(flyer, m, settings[m])}
    is_open_dated = Role.PERIOD in roles.values() or any(
        DATE_WORDS.has("recurring", line.folded) and names_a_departure(line.folded)
        for line in flyer.lines
    )
    special = [m for m in departures if DATE_WORDS.has("special", _label(settings[m]))]
    for mention in departures:
        words = settings[mention]
        is_an_aside = labelled and mention.start[:2] not in labelled and not words.alone
        is_an_exception = is_open_dated and len(special) == len(departures)
        is_weak = len(departures) <= 2 and not _is_plainly_labelled(flyer, mention, words)
        if is_an_aside or is_an_exception or (is_weak and is_near_an_occasion(flyer, mention)):
            roles[mention] = Role.UNEXPLAINED


def _label(words: Setting) -> str:
    return f"{words.before} {words.heading}"


def _is_plainly_labelled(flyer: Flyer, mention: Mention, words: Setting) -> bool:
    section = flyer.sections.of(mention.span.line)
    heading = section.heading.line.folded if section and section.kind == "dates" else ""
    return names_a_departure(f"{_label(words)} {heading}")


def is_near_an_occasion(flyer: Flyer, mention: Mention) -> bool:
    line = mention.span.line
    near = (line, *flyer.layout.around(line, x=3, y=3.5))
    return any(DATE_WORDS.has("occasions", other.folded) for other in near)


def _spread_along_the_list(flyer: Flyer, roles: Roles, settings: Settings) -> None:
    """A heading may stand over only a part of a grid."""
    listed = {mention.span.line for mention in having(roles, Role.DEPARTURE)}
    for mention in having(roles, Role.UNLABELLED):
        line, words = mention.span.line, settings[mention]
        starts_a_table = DATE_WORDS.pattern("first_day").fullmatch(words.over.strip(": "))
        follows = words.bare and not words.heading and flyer.layout.above(line, reach=1.2) in listed
        if follows or (starts_a_table and Role.RETURN in roles.values()):
            roles[mention] = Role.DEPARTURE
            listed.add(line)
