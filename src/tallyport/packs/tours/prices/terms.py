"""What a fare depends on: room share, group size, hotel class, season and the like."""

from __future__ import annotations

import re

from tallyport.documents.date_tokens import ANY_MONTH
from tallyport.documents.vocabulary import LANGUAGE
from tallyport.packs.tours.prices.labels import Label
from tallyport.packs.tours.prices.wording import GROUP_SIZE, HEAD_COUNT, without_remarks
from tallyport.packs.tours.vocabulary import WORDS, first_kind

Terms = dict[str, str]
"""The kind, such as "room" or "season", and what the label says of it."""

ROOM, GROUP, MONTH = "room", "group", "month"

_STAR = rf"(?:[*★]|{WORDS.regex('stars')})"
# Also "30+1", where the leader goes free.
_BARE_COUNT = re.compile(r"^(\d\d?)(?:\s?-\s?\d\d?|\+)?$|^\W*([1-9]\d)\s?\+\s?\d\b")
_OPEN_KINDS = {
    GROUP: [GROUP_SIZE, HEAD_COUNT, _BARE_COUNT],
    "stars": [re.compile(rf"(?<![\d.,])([2-5])[\s-]?{_STAR}|{_STAR}\s?([2-5])(?!\d)")],
    "origin": [re.compile(rf"{WORDS.regex('leaving')}[\s.:-]+([a-z]{{3,}})")],
    MONTH: [re.compile(f"({ANY_MONTH})")],
}
_KINDS = WORDS.keys("usual")
_DEARER = WORDS.pattern(*WORDS.table("dearer"), "occupancy.single")
_ANY_TERM = re.compile(
    WORDS.regex("lodging", *(k for t in ("usual", "dearer", "occupancy") for k in WORDS.table(t)))
    + r"|\(.*|\d"
)
_COMMONPLACE = re.compile(
    WORDS.regex("from_price", "price", "per", "heading_padding", "tour", "slogan", "group_size")
    + f"|{WORDS.regex(*WORDS.table('basis'))}|{LANGUAGE.regex('connectors')}"
)


def terms_of(label: Label) -> Terms:
    """For each kind, the nearest words that say anything."""
    terms: Terms = {}
    for part in label.parts:
        terms = _terms_in(without_remarks(part), is_own=part == label.own) | terms
    return terms


def _terms_in(text: str, *, is_own: bool) -> Terms:
    terms = {ROOM: room} if (room := first_kind("occupancy", text)) else {}
    # Such words are common. On another line they count only if it says nothing else.
    for kind in _KINDS if is_own or not own_words(_ANY_TERM.sub(" ", text)) else []:
        if found := WORDS.pattern(f"usual.{kind}", f"dearer.{kind}").findall(text):
            terms[kind] = " ".join(found)
    for kind, patterns in _OPEN_KINDS.items():
        if match := next(filter(None, (pattern.search(text) for pattern in patterns)), None):
            terms[kind] = next(filter(None, match.groups()))
    return terms


def contrast(one: Terms, other: Terms) -> list[str]:
    """The kinds of which the two say different things."""
    return [kind for kind in one if other.get(kind, one[kind]) != one[kind]]


def upgrade(terms: Terms, over: Terms) -> str | None:
    """A term that costs more wherever it is offered, and that the other fare is without."""
    extra = (said for kind, said in terms.items() if over.get(kind) != said)
    return next((said for said in extra if _DEARER.fullmatch(said)), None)


def own_words(*texts: str) -> frozenset[str]:
    """Those that would not fit just any price, such as a hotel's name."""
    return frozenset(re.findall(r"[a-z]{3,}|\b[a-d\d]\b", _COMMONPLACE.sub(" ", " ".join(texts))))
