"""What each amount on a flyer is for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from tallyport.documents.amounts import Amount
from tallyport.documents.lines import TextLine
from tallyport.documents.years import YEAR
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.vocabulary import CONTACT, WORDS, first_kind

ADULT, DATED, UNPLACED = "adult", "dated", "unplaced"

_BY_SECTION = {
    "exclusions": "fee",
    "inclusions": "included",
    "options": "option",
    "payment": "payment",
    "notes": "note",
    "highlights": "included",
    DAY: "on the day",
}
_ADULT_WORDS = ("from_price", "price", *(f"occupancy.{kind}" for kind in WORDS.keys("occupancy")))
_BASIS_WORDS = tuple(f"basis.{kind}" for kind in WORDS.keys("basis"))


@dataclass(frozen=True, slots=True)
class Placed:
    amount: Amount
    role: str
    label: str
    """The folded words that speak of this amount, nearest first."""
    headline: bool = False


def place_amounts(flyer: Flyer) -> list[Placed]:
    every = [amount for amounts in flyer.amounts.values() for amount in amounts]
    largest = {
        page: max(
            (a.span.line.size for a in every if a.span.line.page == page and not a.plain), default=0
        )
        for page in flyer.layout.pages
    }
    placed = (_place(flyer, amount, largest[amount.span.line.page]) for amount in every)
    return [entry for entry in placed if entry]


def _place(flyer: Flyer, amount: Amount, largest: float) -> Placed | None:
    line = amount.span.line
    before, after = _beside(flyer, amount)
    own = f"{before} # {after}"
    dates = flyer.calendar.by_line.get(line)
    headline = line.size >= 0.75 * largest and flyer.is_prominent(line) and not amount.added
    headline &= not (dates and dates.mentions) or WORDS.has("from_price", own)
    outer = _labels_around(flyer, amount) if headline or len(own) < 45 else []
    label = " | ".join([own, *outer])
    if not amount.mark and not _is_money(flyer, amount, label, headline=headline):
        return None
    role = _role(flyer, amount, before, after, outer, headline=headline)
    return Placed(amount, role, label, headline and role == ADULT)


def _role(
    flyer: Flyer, amount: Amount, before: str, after: str, outer: list[str], *, headline: bool
) -> str:
    line = amount.span.line
    section = flyer.sections.kind_of(line)
    if amount.span.struck:
        return "old_price"
    # In "tax, visa, deposit $5" only the last clause is about the amount.
    clauses = (re.split(r"[,;•|]|\. ", before)[-1], re.split(r"[,;•|+]|\. ", after)[0])
    named = next(filter(None, (first_kind("roles", text) for text in clauses)), None)
    if headline and not first_kind("roles", before):
        close = first_kind("roles", " ".join([after, *outer[:1]]))
        is_part = close in ("deposit", "instalment", "discount", "child", "single_supplement")
        return close if close and is_part and not WORDS.has("from_price", before) else ADULT
    if named and not (named == "surcharge" and _is_dated(flyer, line)):
        return named
    if section in _BY_SECTION and section != DAY and not _is_labelled_rate(before):
        if not (amount.added and _is_dated(flyer, line)):
            return _BY_SECTION[section]
    if inherited := next(filter(None, (first_kind("roles", text) for text in outer)), None):
        if not (inherited in ("surcharge", "fee") and _is_dated(flyer, line)):
            return inherited
    if _is_dated(flyer, line) and section != DAY:
        return DATED
    if amount.added:
        return "surcharge"
    if section == DAY and not _is_labelled_rate(before):
        return _BY_SECTION[DAY]
    if section == "rates" or WORDS.pattern(*_ADULT_WORDS, *_BASIS_WORDS).search(
        " ".join([before, after[:20], *outer])
    ):
        return first_kind("roles", before) or ADULT
    return first_kind("roles", line.folded) or UNPLACED


def _is_labelled_rate(before: str) -> bool:
    """Such as "Twin sharing:" or "From 40 pax", which is a fare under whatever heading."""
    sharing = WORDS.pattern(*_ADULT_WORDS[2:]).match(before.lstrip("*•- "))
    return len(before) < 30 and bool(
        sharing or re.search(rf"\d\+?\s?{WORDS.regex('group_size')}", before)
    )


def _is_dated(flyer: Flyer, line: TextLine) -> bool:
    return dated_line(flyer, line) is not None


def dated_line(flyer: Flyer, line: TextLine) -> TextLine | None:
    """The line with the date that this line's amounts go with: itself, or the start of its row."""
    current: TextLine | None = line
    while current:
        if (dates := flyer.calendar.by_line.get(current)) and dates.mentions:
            return current
        if len(re.findall(r"[a-z]", flyer.rest[current])) > 14:
            return None
        left = flyer.layout.left_of(current, reach=25)
        current = left if left and 0.6 < left.size / line.size < 2.2 else None
    return None


def _beside(flyer: Flyer, amount: Amount) -> tuple[str, str]:
    """The words between this amount and the others on its line."""
    line = amount.span.line
    others = [other.span for other in flyer.amounts[line]]
    start = max((span.end for span in others if span.end <= amount.span.start), default=0)
    end = min((span.start for span in others if span.start >= amount.span.end), default=None)
    return line.folded[start : amount.span.start], line.folded[amount.span.end : end]


def _labels_around(flyer: Flyer, amount: Amount) -> list[str]:
    line = amount.span.line
    if flyer.is_prominent(line):
        near = flyer.layout.around(line, x=0.7, y=0.7)
        near.sort(key=lambda other: abs(other.box.centre_y - line.box.centre_y))
    else:
        beside = (flyer.layout.left_of(line, reach=25), flyer.layout.right_of(line, reach=2))
        alone = len(re.findall(r"[a-z]", flyer.rest[line])) < 8
        near = [other for other in beside if other and alone]
        near += islice(_headings_over(flyer, amount), 2)
        below = flyer.layout.below(line, reach=0.8)
        near += (
            [below]
            if below and WORDS.pattern(*_BASIS_WORDS).search(below.folded) and len(below.text) < 22
            else []
        )
    return [
        other.folded
        for other in near
        if len(other.text) <= 45
        and flyer.sections.kind_of(other) not in ("inclusions", "exclusions", DAY)
        and all(amount.plain for amount in flyer.amounts.get(other, []))
    ]


def _headings_over(flyer: Flyer, amount: Amount) -> Iterator[TextLine]:
    """The labels at the top of the column of figures that this amount stands in."""
    for other in flyer.layout.column_above(amount.span.line, amount.span.box, reach=3):
        is_figure = other in flyer.amounts or other in flyer.calendar.by_line
        if not is_figure and re.search(r"[a-z]{2}", other.folded):
            yield other
            if flyer.sections.is_heading(other) or other.text.endswith(":"):
                return


def _is_money(flyer: Flyer, amount: Amount, label: str, *, headline: bool) -> bool:
    """Digits with no currency need a reason to be taken for money."""
    line = amount.span.line
    if CONTACT.search(line.folded) and not _is_dated(flyer, line):
        return False
    if amount.plain:
        labelled = WORDS.pattern("price", "from_price").search(label)
        return (
            bool(labelled)
            and not YEAR.fullmatch(amount.span.text)
            and (amount.value > 31 or not line.is_ocr and flyer.sections.kind_of(line) != DAY)
        )
    if amount.added or _is_dated(flyer, line):
        return True
    if amount.span.text[-1] in "kK":
        return bool(WORDS.pattern("price", "roles.deposit").search(line.folded))
    return (
        headline or len(line.text) < 45 or bool(WORDS.pattern("price", "roles.fee").search(label))
    )
