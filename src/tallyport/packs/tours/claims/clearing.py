"""The doubts that a model's agreement settles, each only with a reason that is on the page."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tallyport.core.draft import Draft, Values
from tallyport.core.problems import Problem
from tallyport.core.text import squash
from tallyport.documents.currencies import MARKS, home_currency
from tallyport.packs.tours.claims.run_on import is_only_run_on
from tallyport.packs.tours.claims.several import why_it_stands_alone
from tallyport.packs.tours.claims.titles import is_outshone
from tallyport.packs.tours.dates.roles import Role
from tallyport.packs.tours.dates.unlabelled import LEAST_LIST, may_be_a_deadline, may_be_payments
from tallyport.packs.tours.prices.basis import FOR_SEVERAL
from tallyport.packs.tours.prices.currency import currency_beside, possible_currencies
from tallyport.packs.tours.prices.doubts import warning_beside
from tallyport.packs.tours.prices.price import read_price
from tallyport.packs.tours.prices.roles import PART_PAYMENTS, UNPLACED, Placed
from tallyport.packs.tours.prices.terms import ROOM
from tallyport.packs.tours.prices.wording import GROUP_SIZE, HEAD_COUNT, SAYS_SEVERAL
from tallyport.packs.tours.tour import Tour
from tallyport.packs.tours.vocabulary import WORDS

_SHORT_LINE = 45


@dataclass(frozen=True, slots=True)
class Case:
    """A tour on whose title, price, duration and dates the model has no dispute with us."""

    tour: Tour
    claimed: Values
    confirmed: set[str]
    saw_the_page: bool
    """Also true if no text was read by OCR, as there are then no slips to share."""
    others: Sequence[Draft]
    """The file's other tours."""
    looks: Sequence[Draft]
    """What each reading of this tour gave."""

    @property
    def values(self) -> Values:
        return self.tour.draft.values

    @property
    def prices(self) -> list[Placed]:
        spans = self.tour.printed["price_from"]
        return [entry for entry in self.tour.placed if entry.amount.span in spans]


def _title(case: Case) -> str | None:
    is_exact = squash(case.values["title"]) == squash(case.claimed["title"])
    is_clear = is_exact and case.saw_the_page and not is_outshone(case.tour)
    return "the headline is the same letter for letter" if is_clear else None


def _price_label(case: Case) -> str | None:
    flyer = case.tour.flyer
    part_payment = WORDS.pattern(*(f"roles.{role}" for role in PART_PAYMENTS))
    if any(part_payment.search(entry.label.text) for entry in case.prices):
        return None
    if not case.prices or warning_beside(case.prices, case.tour.placed):
        return None
    if any(entry.headline for entry in case.prices):
        return "no amount on its page is in larger type"
    is_alone = all(e.amount.mark and flyer.letters(e.amount.span.line) < 4 for e in case.prices)
    is_only = all(entry.amount.value == case.values["price_from"] for entry in case.tour.placed)
    return "it is the only amount printed" if is_alone and is_only and case.saw_the_page else None


def _other_amounts(case: Case) -> str | None:
    """The rules must have no such doubt left once the explained amounts are set aside."""
    claimed, flyer = case.claimed, case.tour.flyer
    named = {claimed.get(name) for name in ("child_fare", "deposit", "single_supplement")}
    named |= {fee["amount"] for fee in claimed.get("fees") or []}

    def is_explained(entry: Placed) -> bool:
        amount = entry.amount
        is_alike = currency_beside(flyer, amount, case.tour.draft) == case.values["currency"]
        is_dearer = is_alike and amount.value > case.values["price_from"]
        return entry.role == UNPLACED and (is_dearer or amount.value in named)

    again = Draft({name: case.values.get(name) for name in ("days", "nights")})
    read_price(flyer, [entry for entry in case.tour.placed if not is_explained(entry)], again)
    if {"unplaced_amount", "unlabelled_price"} & {doubt.code for doubt in again.doubts}:
        return None
    is_displayed = any(entry.headline for entry in case.prices)
    return "the other amounts are dearer, or are fees or other fares" if is_displayed else None


def _currency(case: Case) -> str | None:
    flyer, code = case.tour.flyer, case.values["currency"]
    if "currency" not in case.confirmed or not case.saw_the_page:
        return None
    fares = [entry.amount for entry in case.tour.placed if entry.is_fare]
    is_possible = all(code in MARKS[amount.mark] for amount in fares if amount.mark)
    if not is_possible or code != home_currency(flyer.sender.country):
        return None
    if all(possible_currencies(flyer, e.amount, case.tour.draft) == [code] for e in case.prices):
        return "the price is believable only in the partner's own currency"
    return None


def _basis(case: Case) -> str | None:
    """The price is then published as it is printed, with no basis."""
    flyer = case.tour.flyer
    short = [line for line in flyer.lines if len(line.text) <= _SHORT_LINE]
    if "price_basis" in case.values or any(SAYS_SEVERAL.search(line.folded) for line in short):
        return None
    labels = (GROUP_SIZE.sub(" ", entry.label.text) for entry in case.prices)
    counts_heads = any(map(HEAD_COUNT.search, labels)) or any(
        FOR_SEVERAL.search(GROUP_SIZE.sub(" ", line.folded)) for line in short
    )
    if counts_heads or any(ROOM in entry.terms for entry in case.prices):
        return None
    stands_out = any(entry.amount.span.line in short for entry in case.prices)
    return (
        "nothing says that it is for two or a group" if stands_out and case.saw_the_page else None
    )


def _duration(case: Case) -> str | None:
    flyer, days = case.tour.flyer, case.values.get("days")
    # The doubt has a place if something there looks like a duration.
    is_hinted = any(one.code == "no_duration" and one.place for one in case.tour.draft.doubts)
    if is_hinted or not case.saw_the_page or "nights" in case.values:
        return None
    if not days:
        return "no duration is printed"
    last = max((row["day"] for row in case.claimed.get("itinerary") or []), default=None)
    is_whole = flyer.has_every_day(days)
    agrees = days in (last, case.claimed.get("days"))
    return "the itinerary has every day up to this one" if is_whole and agrees else None


def _date_labels(case: Case) -> str | None:
    flyer, rows = case.tour.flyer, case.values.get("departures") or []
    roles = [(one.role, one.chosen) for one in case.tour.draft.candidates]
    if not rows or (Role.UNLABELLED, False) in roles or (Role.ITINERARY_DAY, True) in roles:
        return None
    lines = {one.line for one in case.tour.printed["departures"]}
    mentions = [one for line in lines for one in flyer.calendar.mentions(line)]
    if any(may_be_a_deadline(flyer, one) for one in mentions):
        return None
    is_list = len(rows) >= LEAST_LIST and not may_be_payments(flyer, mentions, case.tour.placed)
    is_displayed = all(flyer.is_prominent(one.span.line) for one in mentions)
    if is_list or is_displayed or all(row["end"] for row in rows):
        return "the dates are a list, ranges or in display type"
    return None


def _day_order(case: Case) -> str | None:
    """Where the month is usually first, travel agents write it both ways."""
    flyer = case.tour.flyer
    is_usual = flyer.sender.country and flyer.calendar.day_first
    return "the day comes first in the partner's country" if is_usual else None


def _one_of_several(case: Case) -> str | None:
    return why_it_stands_alone(case.tour, case.others)


def _two_readings(case: Case) -> str | None:
    is_outvoted = case.saw_the_page and is_only_run_on(case.tour.draft, case.looks)
    return "so do two readings, and the others run it into more figures" if is_outvoted else None


def reason_to_clear(doubt: Problem, case: Case) -> str | None:
    if (doubt.code, doubt.field) == ("readings_differ", "price_from"):
        return _two_readings(case)
    return _REASONS[doubt.code](case) if doubt.code in _REASONS else None


_REASONS: dict[str, Callable[[Case], str | None]] = {
    "unclear_title": _title,
    "unlabelled_price": _price_label,
    "unplaced_amount": _other_amounts,
    "unclear_currency": _currency,
    "unclear_basis": _basis,
    "no_duration": _duration,
    "unlabelled_dates": _date_labels,
    "unclear_day_order": _day_order,
    "several_tours": _one_of_several,
}
"""By the doubt's code. Any other is a contradiction, or text that we could not read, and stays."""
