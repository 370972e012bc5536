"""Whether a tour is a reissue of another. To merge two products would take one off sale."""

from __future__ import annotations

import re
from datetime import date

from rapidfuzz import fuzz

from tallyport.core.draft import Values
from tallyport.core.likeness import Likeness, Sent
from tallyport.core.text import squash
from tallyport.packs.tours.changes import differences
from tallyport.packs.tours.derived_prices import with_derived_prices
from tallyport.packs.tours.noise import reads_alike, shape

_MARK = re.compile(r"\b(?:\w*\d\w*|\w)\b")
"""A number, a code or a single letter."""
_TITLE_END = 6
_SIMILAR_TITLE = 88
_DATES_FOR_ONE_SHARED = 3
_LONGEST_PAUSE_DAYS = 90


def keys_of(tour: Values) -> list[str]:
    """The title; then what a slip in it leaves whole: one of its ends, or the offer."""
    title = shape(tour["title"] or "")
    offer = f"offer:{tour['price_from']}:{tour['days']}:{max(_starts(tour), default='')}"
    if not title:
        return ["untitled", offer]
    figures = "".join(re.findall(r"\b\d+\b", tour["title"]))
    ends = [f"begins:{title[:_TITLE_END]}:{figures}", f"ends:{title[-_TITLE_END:]}:{figures}"]
    return [f"title:{title}", *ends, offer]


def likeness(new: Values, old: Values, *, sent: Sent, today: date) -> Likeness:
    if any(_contradict(new, old, name) for name in ("days", "nights", "departure_airport")):
        return Likeness.OTHER
    is_copy = _offer(new) == _offer(old)
    by_name = _by_name(new, old, sent=sent, is_copy=is_copy)
    if by_name is Likeness.OTHER:
        return by_name
    found = min(
        by_name,
        _by_dates(new, old, sent=sent, today=today),
        _by_particulars(new, old, sent=sent, is_copy=is_copy),
    )
    if sent is not Sent.TOGETHER or not found:
        return found
    # Side by side, whatever tells them apart is meant to.
    if _contradict(new, old, "airline") or (by_name is not Likeness.SAME and not is_copy):
        return Likeness.OTHER
    if found is Likeness.DOUBTFUL and _contradict(new, old, "subtitle"):
        return Likeness.OTHER
    return found if is_same_offer(old, new, today=today) else Likeness.DOUBTFUL


def is_same_offer(old: Values, new: Values, *, today: date) -> bool:
    if _offer(new) != _offer(old) or _share_none(new["hotels"], old["hotels"]):
        return False
    before, after = with_derived_prices(old), with_derived_prices(new)
    return not (new["price_from"] and differences(before, after, today=today))


def _by_name(new: Values, old: Values, *, sent: Sent, is_copy: bool) -> Likeness:
    titles = [tour["title"] or "" for tour in (new, old)]
    subtitles = [tour["subtitle"] or "" for tour in (new, old)]
    if not all(titles):
        return Likeness.DOUBTFUL if is_copy else Likeness.OTHER
    whole = [f"{title} {subtitle}" for title, subtitle in zip(titles, subtitles, strict=True)]
    if squash(whole[0]) == squash(whole[1]):
        return Likeness.SAME
    in_place = sent is Sent.IN_PLACE
    if reads_alike(*titles) or reads_alike(*whole):
        if _go_elsewhere(new, old):
            return Likeness.DOUBTFUL if is_copy and reads_alike(*whole) else Likeness.OTHER
        if reads_alike(*whole):
            is_borne_out = is_copy or in_place or bool(_starts(new) & _starts(old))
        else:
            is_borne_out = (is_copy or in_place) and not all(subtitles)
        return Likeness.LIKELY if is_borne_out else Likeness.DOUBTFUL
    is_in_doubt = (is_copy or in_place) and sent is not Sent.TOGETHER and _are_similar(*titles)
    return Likeness.DOUBTFUL if is_in_doubt and not _go_elsewhere(new, old) else Likeness.OTHER


def _by_dates(new: Values, old: Values, *, sent: Sent, today: date) -> Likeness:
    now, before = _starts(new), _starts(old)
    # Dates that have passed are expected to drop out.
    standing = {start for start in before if start >= today} or before
    if now & before:
        is_enough = _DATES_FOR_ONE_SHARED * len(now & before) >= min(len(now), len(standing))
        found = Likeness.SAME if is_enough else Likeness.DOUBTFUL
    elif now and before:
        pause = (min(now) - max(before)).days
        carries_on = max(before) < today <= max(now) and pause <= _LONGEST_PAUSE_DAYS
        if carries_on and sent is not Sent.TOGETHER:
            return Likeness.LIKELY
        overlap = pause < 0 and max(now) > min(before) and sent is not Sent.TOGETHER
        found = Likeness.DOUBTFUL if overlap else Likeness.OTHER
    elif _contradict(new, old, "travel_period"):
        found = Likeness.OTHER
    elif now or before or bool(new["travel_period"]) != bool(old["travel_period"]):
        found = Likeness.DOUBTFUL
    else:
        found = Likeness.SAME
    return max(found, Likeness.LIKELY) if sent is Sent.IN_PLACE else found


def _by_particulars(new: Values, old: Values, *, sent: Sent, is_copy: bool) -> Likeness:
    """These may mark another edition, or be what a reissue changed, or have gone unread."""
    differs = _contradict(new, old, "airline") or _go_elsewhere(new, old)
    differs |= not is_copy and (_share_none(new["hotels"], old["hotels"]) or _part_ways(new, old))
    names = ("days", "nights", "departure_airport", "airline")
    is_unread = any(bool(new[name]) != bool(old[name]) for name in names)
    if not (differs or is_unread):
        return Likeness.SAME
    is_borne_out = sent is Sent.IN_PLACE or (is_copy and not differs)
    return Likeness.LIKELY if is_borne_out else Likeness.DOUBTFUL


def _starts(tour: Values) -> set[date]:
    return {row["start"] for row in tour["departures"]}


def _offer(tour: Values) -> tuple[object, ...]:
    return tour["price_from"], tour["currency"], _starts(tour)


def _contradict(new: Values, old: Values, name: str) -> bool:
    one, other = new[name], old[name]
    return bool(one and other) and one != other and not reads_alike(str(one), str(other))


def _go_elsewhere(new: Values, old: Values) -> bool:
    places = [[place["name"] for place in tour["places"]] for tour in (new, old)]
    return _share_none(new["countries"], old["countries"]) or _share_none(*places)


def _part_ways(new: Values, old: Values) -> bool:
    """Each visits places that the other does not, and no more than half are common to both."""
    one, other = ({shape(place["name"]) for place in tour["places"]} for tour in (new, old))
    return bool(one - other and other - one) and 2 * len(one & other) <= len(one | other)


def _share_none(some: list[str], others: list[str]) -> bool:
    return bool(some and others) and not any(reads_alike(a, b) for a in some for b in others)


def _are_similar(one: str, other: str) -> bool:
    """As when a word was lost. Titles that are numbered apart are not."""
    if _MARK.findall(one.lower()) != _MARK.findall(other.lower()):
        return False
    return fuzz.partial_ratio(shape(one), shape(other)) >= _SIMILAR_TITLE
