"""What is printed beside each departure: its own price, a surcharge, or SOLD OUT."""

from __future__ import annotations

import re
from collections import defaultdict
from decimal import Decimal

from tallyport.core.draft import Draft, Values
from tallyport.documents.dates import Mention
from tallyport.documents.lines import Span, TextLine, blank
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.currency import currency_beside
from tallyport.packs.tours.prices.labels import dated_line
from tallyport.packs.tours.prices.roles import DATED, Placed
from tallyport.packs.tours.vocabulary import WORDS, first_kind

_SURCHARGE_RANGE = (Decimal("0.002"), Decimal("0.6"))
_HARMLESS = re.compile(r"20\d\d|^[^\w+$#]+|\b[a-z][a-z\d]\s?\d{3,4}\b|\b\d[a-z]\s?\d{3,4}\b")
"""A year, a bullet or a flight number."""
_UNREAD_MARK = re.compile(r"[*$₱€]|\+\s?[^a-z\s]|\+\s*$|\d{3}|\dk\b")


class Annotations:
    def __init__(
        self, flyer: Flyer, placed: list[Placed], departures: list[Mention], draft: Draft
    ) -> None:
        self._flyer, self._draft = flyer, draft
        self._amounts: dict[Span, list[Placed]] = defaultdict(list)
        self._sold_out: set[Span] = set()
        for entry in placed:
            if entry.role == DATED and (owner := self._owner(entry.amount.span)):
                self._amounts[owner].append(entry)
        for line in flyer.lines if departures else []:
            self._note_sold_out(line)
        self._some_are_priced = any(self._full_prices(mention) for mention in departures)

    def spans(self, mention: Mention) -> list[Span]:
        return [entry.amount.span for entry in self._amounts[mention.span]]

    def of(self, mention: Mention) -> Values:
        row: Values = {"price": None, "surcharge": None, "sold_out": mention.span in self._sold_out}
        headline = self._draft.values.get("price_from")
        if headline is None:
            return row
        full = self._full_prices(mention)
        extras = [entry for entry in self._amounts[mention.span] if entry not in full]
        if not row["sold_out"] and (cause := self._cause_for_doubt(mention, full, extras)):
            line = mention.span.line
            message = f'the price of "{line.text}" {cause}. Check the price of each date.'
            self._draft.doubt("unclear_date_price", "departures", message, line.evidence())
        if full:
            return row | {"price": min(entry.amount.value for entry in full)}
        surcharge = sum(map(self._on_the_advertised_basis, extras), Decimal(0))
        return row | {"price": headline + surcharge, "surcharge": surcharge}

    def _full_prices(self, mention: Mention) -> list[Placed]:
        headline = self._draft.values.get("price_from", 0)
        entries = self._amounts[mention.span]
        return [entry for entry in entries if entry.is_fare and entry.amount.value >= headline]

    def _owner(self, span: Span) -> Span | None:
        """The date that a mark goes with: the one before it, unless the line opens with a mark."""
        line = dated_line(self._flyer, span.line)
        if line is None:
            return None
        dates = [mention.span for mention in self._flyer.calendar.mentions(line)]
        if line is not span.line:
            return dates[-1]
        earlier = [date for date in dates if date.start < span.start]
        later = [date for date in dates if date.start > span.start]
        leading = any(a.span.start < dates[0].start for a in self._flyer.amounts.get(line, []))
        return later[0] if later and (leading or not earlier) else earlier[-1]

    def _note_sold_out(self, line: TextLine) -> None:
        for match in WORDS.pattern("sold_out").finditer(line.folded):
            span = line.span(*match.span())
            following = line.folded[match.end() :]
            if len(span.text) < 5 and re.match(r"[\s-]?[a-z]", following):
                continue  # As in "full board".
            if owner := self._owner(span):
                self._sold_out.add(owner)
            elif len(span.text) > 6 and len(line.text) <= len(span.text) + 12:
                message = f'"{span.text}" stands beside no date. Check which are still on sale.'
                self._draft.doubt("unplaced_sold_out", "departures", message, span.evidence())

    def _on_the_advertised_basis(self, entry: Placed) -> Decimal:
        each = first_kind("basis", entry.label.own) == "per_person"
        for_two = self._draft.values.get("price_basis") == "for_two"
        return entry.amount.value * (2 if each and for_two else 1)

    def _cause_for_doubt(
        self, mention: Mention, full: list[Placed], extras: list[Placed]
    ) -> str | None:
        values = self._draft.values
        headline, amounts = values["price_from"], [entry.amount for entry in (*full, *extras)]
        low, high = (headline * share for share in _SURCHARGE_RANGE)
        if self._has_unread_marks(mention.span.line) or any(a.doubtful for a in amounts):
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

    def _has_unread_marks(self, line: TextLine) -> bool:
        dates = [mention.span for mention in self._flyer.calendar.mentions(line)]
        return bool(_UNREAD_MARK.search(_HARMLESS.sub(" ", blank(self._flyer.rest[line], dates))))
