"""What each departure costs."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal

from tallyport.core.draft import Draft, Values
from tallyport.core.text import words_of
from tallyport.documents.date_tokens import month_names
from tallyport.documents.dates import Mention
from tallyport.documents.lines import TextLine
from tallyport.packs.tours.dates.schedule import Schedule
from tallyport.packs.tours.dates.setting import setting_of, without_dates
from tallyport.packs.tours.dates.tariff import Tariff
from tallyport.packs.tours.dates.vocabulary import DATE_WORDS
from tallyport.packs.tours.prices.currency import currency_beside
from tallyport.packs.tours.prices.labels import dated_line
from tallyport.packs.tours.prices.roles import OTHER_FARES, UNPLACED, Placed
from tallyport.packs.tours.vocabulary import WORDS, first_kind

_SURCHARGE_RANGE = (Decimal("0.002"), Decimal("0.6"))
_HARMLESS = re.compile(
    r"20\d\d|14\d\d\s?h|^[^\w+$#]+|\b[a-z][a-z\d]\s?\d{3,4}\b|\b\d[a-z]\s?\d{3,4}\b|\b[0-2]\d{3}[-/][0-2]\d{3}\b"
)
"""A year, a bullet, a flight number or its times."""
_UNREAD_MARK = re.compile(
    r"[*$₱€]|\+\s?[^a-z\s]|\+\s*$|\d{3}|\dk\b|\d\s?%|\+\w{1,4}(?:[/)]|$|(?<=k))"
)
_SURCHARGED = re.compile(
    rf"(?P<none>{DATE_WORDS.regex('without')}\s?)?{DATE_WORDS.regex('surcharged')}"
)


class Fares:
    def __init__(self, schedule: Schedule, tariff: Tariff, draft: Draft) -> None:
        self._schedule, self._flyer = schedule, schedule.flyer
        self._tariff, self._draft = tariff, draft
        self._headline: Decimal | None = draft.values.get("price_from")
        self._some_are_priced = any(self._full_prices(one) for one in schedule.departures)

    def of(self, printings: Sequence[Mention], *, sold_out: bool) -> Values:
        """A date on the cover, or in a list of dates, takes its price from where it has one."""
        if self._headline is None:
            return {"price": None, "surcharge": None}
        marked = [one for one in printings if self._tariff.of[one]] or printings[:1]
        mention = max(marked, key=lambda one: bool(self._full_prices(one)))
        unread = next((one for one in printings if self._has_unread_marks(one)), None)
        cause = "has characters that were not understood" if unread else self._cause(mention)
        if cause and not sold_out:
            line = (unread or mention).span.line
            message = f'the price of "{line.text}" {cause}. Check the price of each date.'
            self._draft.doubt("unclear_date_price", "departures", message, line.evidence())
        return self.as_printed(mention)

    def as_printed(self, mention: Mention) -> Values:
        if full := self._full_prices(mention):
            return {"price": min(entry.amount.value for entry in full), "surcharge": None}
        surcharge = sum(map(self._on_the_advertised_basis, self._tariff.of[mention]), Decimal(0))
        return {"price": (self._headline or 0) + surcharge, "surcharge": surcharge}

    def doubt_loose_amounts(self) -> None:
        tied = {entry.amount.span for entries in self._tariff.of.values() for entry in entries}
        loose = [e for e in self._tariff.placed if e.amount.span not in tied]
        spans = self._tariff.unsure + [e.amount.span for e in loose if self._may_be_of_dates(e)]
        for span in spans[:1]:
            text = span.line.text
            message = f'"{text}" may change the price of some dates. Check the price of each.'
            self._draft.doubt("unclear_date_price", "departures", message, span.evidence())

    def _may_be_of_dates(self, entry: Placed) -> bool:
        line, calendar = entry.amount.span.line, self._flyer.calendar
        if entry.headline or entry.role in (*OTHER_FARES, "old_price"):
            return False
        if entry.role == "surcharge" or (entry.role == UNPLACED and line in self._schedule.near):
            return True
        if entry.is_fare and entry.amount.value > (self._headline or 0):
            # Another season's price, unless every date has its own.
            return not self._some_are_priced and _names_a_season(entry)
        if entry.role in ("fee", "note", "option") and line in calendar.by_line:
            return True
        is_level = dated_line(self._flyer, line) in self._schedule.listed
        if is_level and entry.role in ("discount", "option"):
            return True
        # As in "add P2,000 for the dates in red".
        adds = entry.amount.added or DATE_WORDS.has("added", line.folded)
        of_some = _names_dates(line) or (line in calendar.by_line and not calendar.mentions(line))
        return adds and of_some

    def _full_prices(self, mention: Mention) -> list[Placed]:
        entries = self._tariff.of[mention]
        return [e for e in entries if e.is_fare and e.amount.value >= (self._headline or 0)]

    def _on_the_advertised_basis(self, entry: Placed) -> Decimal:
        each = first_kind("basis", entry.label.own) == "per_person"
        for_two = self._draft.values.get("price_basis") == "for_two"
        return entry.amount.value * (2 if each and for_two else 1)

    def _cause(self, mention: Mention) -> str | None:
        values, full = self._draft.values, self._full_prices(mention)
        extras = [entry for entry in self._tariff.of[mention] if entry not in full]
        headline, amounts = values["price_from"], [entry.amount for entry in (*full, *extras)]
        low, high = (headline * share for share in _SURCHARGE_RANGE)
        if any(amount.doubtful for amount in amounts):
            return "has characters that were not understood"
        if any(currency_beside(self._flyer, a, self._draft) != values["currency"] for a in amounts):
            return "is in another currency than the tour's"
        if self._some_are_priced and not full:
            return "was not found, though other dates have theirs"
        if len(extras) > 1 or (extras and (full or not extras[0].amount.added)):
            return "has an amount that may or may not be a surcharge"
        for_two = values.get("price_basis") == "for_two"
        if extras and for_two and not first_kind("basis", extras[0].label.own):
            return "has a surcharge that may be for one person or for both"
        if any(not low <= entry.amount.value <= high for entry in extras):
            return "has a surcharge out of proportion"
        return "is out of proportion" if any(a.value > 3 * headline for a in amounts) else None

    def _has_unread_marks(self, mention: Mention) -> bool:
        if mention.span.line not in self._schedule.listed:
            return False
        text = _HARMLESS.sub(" ", without_dates(self._flyer, mention.span.line))
        if any(date.span.line is mention.span.line for date in self._tariff.starred):
            text = text.replace("*", "")
        if _UNREAD_MARK.search(text):
            return True
        flyer, line = self._flyer, mention.span.line
        cell = flyer.layout.right_of(line, reach=25)
        if cell and re.match(r"\(?\+\S", flyer.rest[cell]) and not flyer.calendar.mentions(cell):
            return True
        said = _SURCHARGED.search(f"{text} {setting_of(flyer, mention).over}")
        is_priced = line in flyer.amounts or self._tariff.of[mention]
        return bool(said and not said["none"] and not is_priced)


def _names_a_season(entry: Placed) -> bool:
    months = month_names()
    return "season" in entry.terms or any(word in months for word in words_of(entry.label.text))


def _names_dates(line: TextLine) -> bool:
    return WORDS.has("departure", line.folded) and not WORDS.has("roles.fee", line.folded)
