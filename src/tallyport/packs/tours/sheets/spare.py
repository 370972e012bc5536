"""Columns that no field took: charges, rival prices, and those that could hide either."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto

from tallyport.core.text import fold, squash
from tallyport.documents.date_tokens import ANY_MONTH
from tallyport.packs.tours.sheets.cell import Cell
from tallyport.packs.tours.sheets.columns import AVAILABILITY, DATED, is_priced, role_of
from tallyport.packs.tours.sheets.finding import Listing
from tallyport.packs.tours.sheets.vocabulary import NO, RULES, YES, as_mark, is_open, is_sold_out
from tallyport.packs.tours.vocabulary import WORDS, first_kind
from tallyport.tables.mapping.profile import Profile
from tallyport.tables.mapping.scores import PROPOSED, SURE

_HARMLESS_ROLES = ("infant", "instalment", "option", "old_price")
_CHARGES = ("single_supplement", "deposit", "fee", "surcharge", "child")


class Use(Enum):
    NONE = auto()
    CHARGE = auto()
    RIVAL_PRICE = auto()
    MORE_DATES = auto()
    UNKNOWN_FIGURES = auto()
    UNKNOWN_DATES = auto()
    UNKNOWN_MARKS = auto()


@dataclass(frozen=True, slots=True)
class Spare:
    at: int
    header: Cell
    use: Use
    role: str | None = None


def spare_columns(listing: Listing) -> list[Spare]:
    """Also those that stand apart from the table, which the engine leaves out."""
    columns, found = listing.columns, []
    filled = {at for row in listing.rows for at in row.cells} - set(columns.at.values())
    for at in sorted(filled):
        header, profile = listing.headers[at], columns.spare.get(at)
        use = _use_of(profile, listing) if profile else Use.UNKNOWN_FIGURES
        found.append(Spare(at, header, use, role_of(profile) if profile else None))
    return found


def _use_of(profile: Profile, listing: Listing) -> Use:
    column, label = profile.column, fold(profile.column.label)
    texts = [fold(text) for text in profile.words[:200]]
    is_known = RULES.wording.other(column) >= SURE
    role = role_of(profile)
    if not texts:
        return Use.NONE
    if re.fullmatch(rf"{ANY_MONTH}[\W\d]*|\d{{4}}-\d\d-\d\d", label):
        return Use.UNKNOWN_DATES
    if profile.is_plainly_dates or 2 * sum(
        bool(DATED.search(t)) and len(t) < 45 for t in texts
    ) > len(texts):
        start = listing.columns.at.get("start")
        if start and _unnumbered(label) == _unnumbered(listing.headers[start].text):
            return Use.MORE_DATES
        return Use.NONE if is_known or WORDS.has("other_date", label) else Use.UNKNOWN_DATES
    if _are_marks(texts):
        may_say = max(RULES.wording.score(n, column) for n in AVAILABILITY)
        return Use.NONE if (is_known or role) and may_say < PROPOSED else Use.UNKNOWN_MARKS
    if not is_priced(profile):
        return Use.UNKNOWN_FIGURES if not is_known and profile.share_matching("%") else Use.NONE
    if role in _CHARGES:
        return Use.CHARGE
    if role in _HARMLESS_ROLES:
        return Use.NONE
    if RULES.wording.score("price", column) >= PROPOSED or first_kind("occupancy", label):
        return Use.RIVAL_PRICE
    return Use.NONE if is_known else Use.UNKNOWN_FIGURES


def _are_marks(texts: list[str]) -> bool:
    """Ticks, letters, yes and no, or words for whether something is on sale."""
    marks = list(map(as_mark, texts))
    if any(is_open(mark) or is_sold_out(mark) for mark in marks):
        return sum(bool(re.search(r"\d\d", mark)) for mark in marks) == 0 and len(marks) < 12
    is_short = (mark in YES | NO or (len(mark) < 3 and not mark.isdigit()) for mark in marks)
    return len(marks) < 6 and all(is_short)


def _unnumbered(header: str) -> str:
    return re.sub(r"\d", "", squash(header))
