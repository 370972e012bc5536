"""What each amount on a flyer is for."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tallyport.documents.amounts import Amount
from tallyport.documents.lines import PageRef
from tallyport.documents.years import YEAR
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.headings import DAY
from tallyport.packs.tours.prices.labels import GROUP_SIZE, Label, dated_line, label_of
from tallyport.packs.tours.vocabulary import CONTACT, WORDS, first_kind

# The other roles are the keys of the vocabulary's `roles` table.
ADULT, DATED, UNPLACED = "adult", "price of a date", "unplaced"
PART_PAYMENTS = ("deposit", "instalment")
OTHER_FARES = ("child", "infant", "single_supplement", *PART_PAYMENTS)

_BY_SECTION = {
    "exclusions": "fee",
    "inclusions": "included",
    "highlights": "included",
    "options": "option",
    "payment": "payment",
    "notes": "note",
    DAY: "paid on the day",
}
_SHARING = WORDS.pattern(*WORDS.table("occupancy"))
_SAYS_FARE = WORDS.pattern("from_price", "price", *WORDS.table("occupancy"), *WORDS.table("basis"))
_TIMES = re.compile(r"\d\s?x\s?$")


@dataclass(frozen=True, slots=True)
class Placed:
    amount: Amount
    role: str
    label: Label
    headline: bool
    """An adult price in display type, and about as large as any amount on its page."""

    @property
    def is_fare(self) -> bool:
        return self.role in (ADULT, DATED) and not self.amount.added


def place_amounts(flyer: Flyer) -> list[Placed]:
    labels = {amount: label_of(flyer, amount) for row in flyer.amounts.values() for amount in row}
    money = [amount for amount, label in labels.items() if _is_money(flyer, amount, label)]
    largest: dict[PageRef, float] = defaultdict(float)
    for amount in money:
        line = amount.span.line
        largest[line.page] = max(largest[line.page], 0 if amount.span.struck else line.size)
    placed = []
    for amount in money:
        line, label = amount.span.line, labels[amount]
        large = flyer.is_prominent(line) and line.size >= 0.75 * largest[line.page]
        of_one_date = flyer.calendar.mentions(line) and not WORDS.has("from_price", label.own)
        displayed = large and not (amount.added or of_one_date)
        role = _headline_role(label) if displayed else _role(flyer, amount, label)
        role = "old_price" if amount.span.struck else role
        placed.append(Placed(amount, role, label, headline=displayed and role == ADULT))
    return placed


def _headline_role(label: Label) -> str:
    """Display type attracts every neighbouring word, so only a close one changes its role."""
    if named := _named_role([label.before]):
        return named
    close = _named_role([label.after, *label.outer[:1]])
    overruled = close in (*OTHER_FARES, "discount") and not WORDS.has("from_price", label.text)
    return close if close and overruled else ADULT


def _role(flyer: Flyer, amount: Amount, label: Label) -> str:
    line = amount.span.line
    section = flyer.sections.kind_of(line) or ""
    dated = section != DAY and dated_line(flyer, line) is not None
    # In "tax, visa, deposit $5" only the last clause is about the amount.
    clause = re.split(r"[,;•|]|\. ", label.before)[-1], re.split(r"[,;•|+]|\. ", label.after)[0]
    own, inherited = _named_role(clause), _named_role(label.outer)
    if own and not (dated and own == "surcharge"):
        return own
    if dated and amount.added and inherited not in OTHER_FARES:
        return DATED
    if section in _BY_SECTION and not _is_labelled_fare(label):
        return inherited or _BY_SECTION[section]
    if inherited and not (dated and inherited in ("surcharge", "fee")):
        return inherited
    if dated:
        return DATED
    if amount.added:
        return "surcharge"
    if section == "rates" or _SAYS_FARE.search(" ".join([label.before, clause[1], *label.outer])):
        return _named_role([label.before]) or ADULT
    return _named_role([line.folded]) or UNPLACED


def _named_role(texts: Iterable[str]) -> str | None:
    for text in texts:
        if role := "instalment" if _TIMES.search(text) else first_kind("roles", text):
            return role
    return None


def _is_labelled_fare(label: Label) -> bool:
    """Such as "Twin sharing:" or "From 40 pax", which is a fare under whatever heading."""
    text = label.before if label.before.strip() else next(iter(label.outer), "")
    opening = text.lstrip("*•- ")
    named = _SHARING.match(opening) or WORDS.pattern("price").match(opening)
    return len(text) < 32 and bool(named or GROUP_SIZE.search(text))


def _is_money(flyer: Flyer, amount: Amount, label: Label) -> bool:
    """Digits with no currency need a reason to be taken for money."""
    line = amount.span.line
    if amount.mark:
        return True
    dated = dated_line(flyer, line) is not None
    if CONTACT.search(line.folded) and not dated:
        return False
    if amount.plain:
        labelled = WORDS.pattern("price", "from_price").search(label.text)
        displayed = line.size >= 2.5 * flyer.layout.body_size
        could_be_a_count = amount.value <= 31 and (line.is_ocr or dated)
        is_year = YEAR.search(amount.span.text)
        wanted = labelled or (amount.value >= 100 and (displayed or dated))
        return bool(wanted) and not (could_be_a_count or is_year)
    if amount.added or dated:
        return True
    if amount.span.text[-1] in "kK":  # As likely a distance.
        return bool(WORDS.pattern("price", "roles.deposit").search(line.folded))
    return len(line.text) < 45 or bool(WORDS.pattern("price", "roles.fee").search(label.text))
