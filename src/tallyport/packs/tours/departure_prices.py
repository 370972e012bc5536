"""What is printed beside each departure: its own price, a surcharge, or SOLD OUT."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from tallyport.core.draft import Draft, Values
from tallyport.documents.dates import Mention
from tallyport.documents.lines import Span, TextLine, blank
from tallyport.packs.tours.amount_roles import DATED, Placed, dated_line
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.money import currency_beside
from tallyport.packs.tours.vocabulary import WORDS, first_kind

_LARGEST_SURCHARGE = Decimal("0.6")
_UNREAD_MARK = re.compile(r"[*$₱€]|\+\s?[^a-z\s]|\+\s*$|\d{3}|\dk\b")


class Annotations:
    def __init__(
        self, flyer: Flyer, placed: list[Placed], mentions: Sequence[Mention], draft: Draft
    ) -> None:
        self._flyer, self._draft = flyer, draft
        self._amounts: dict[Mention, list[Placed]] = defaultdict(list)
        self._sold_out: set[Mention] = set()
        for entry in placed:
            if entry.role == DATED and (owner := self._owner(entry.amount.span)):
                self._amounts[owner].append(entry)
        for line in flyer.lines:
            self._note_sold_out(line, mentions)

    def spans(self, mention: Mention) -> list[Span]:
        return [entry.amount.span for entry in self._amounts[mention]]

    def of(self, mention: Mention) -> Values:
        row: Values = {"price": None, "surcharge": None, "sold_out": mention in self._sold_out}
        self._doubt_unread_marks(mention)
        headline = self._draft.values.get("price_from")
        if headline is None:
            return row
        entries = self._amounts[mention]
        full = [
            e.amount.value for e in entries if not e.amount.added and e.amount.value >= headline
        ]
        extras = [
            entry for entry in entries if entry.amount.value not in full or entry.amount.added
        ]
        for entry in entries:
            self._doubt_amount(
                entry,
                headline,
                is_extra=entry in extras,
                crowded=len(extras) > 1 or bool(full and extras),
            )
        if full:
            return row | {"price": min(full)}
        surcharge = sum((self._on_the_advertised_basis(entry) for entry in extras), Decimal(0))
        return row | {"price": headline + surcharge, "surcharge": surcharge}

    def _owner(self, span: Span) -> Mention | None:
        line = dated_line(self._flyer, span.line)
        if line is None:
            return None
        mentions = self._flyer.calendar.by_line[line].mentions
        if line is not span.line:
            return mentions[-1]
        earlier = [mention for mention in mentions if mention.span.start < span.start]
        later = [mention for mention in mentions if mention.span.start > span.start]
        amounts = self._flyer.amounts.get(line, [])
        leading = bool(amounts) and amounts[0].span.start < mentions[0].span.start
        return later[0] if later and (leading or not earlier) else earlier[-1]

    def _note_sold_out(self, line: TextLine, mentions: Sequence[Mention]) -> None:
        for match in WORDS.pattern("sold_out").finditer(line.folded):
            span = line.span(*match.span())
            if (
                re.match(r"\s?[a-z]", line.folded[match.end() :])
                and line not in self._flyer.calendar.by_line
            ):
                continue  # As in "full board".
            if owner := self._owner(span):
                self._sold_out.add(owner)
            elif mentions and len(line.text) <= len(span.text) + 3 and len(span.text) > 6:
                message = (
                    f'"{span.text}" stands beside no date. Check which dates are still on sale.'
                )
                self._draft.doubt("unplaced_sold_out", "departures", message, span.evidence())

    def _on_the_advertised_basis(self, entry: Placed) -> Decimal:
        each = first_kind("basis", entry.label.split(" | ")[0]) == "per_person"
        for_two = self._draft.values.get("price_basis") == "for_two"
        return entry.amount.value * (2 if each and for_two else 1)

    def _doubt_amount(
        self, entry: Placed, headline: Decimal, *, is_extra: bool, crowded: bool
    ) -> None:
        amount, values = entry.amount, self._draft.values
        own = values.get("currency")
        unstated_basis = values.get("price_basis") == "for_two" and not first_kind(
            "basis", entry.label
        )
        if amount.doubtful:
            cause = "has doubtful characters"
        elif currency_beside(amount, price_currency=own, country=self._flyer.sender.country) != own:
            cause = "is not in the currency of the price"
        elif crowded or (is_extra and (not amount.added or unstated_basis)):
            cause = "could be a price or a surcharge, for one person or for all"
        elif amount.value > headline * (_LARGEST_SURCHARGE if is_extra else 3):
            cause = "is too large beside the price"
        elif is_extra and amount.value < headline / 500:
            cause = "is too small beside the price"
        else:
            return
        message = f'"{amount.span.text}" beside a date {cause}. Check the price of that date.'
        self._draft.doubt("unclear_date_price", "departures", message, amount.span.evidence())

    def _doubt_unread_marks(self, mention: Mention) -> None:
        line = mention.span.line
        dates = self._flyer.calendar.by_line[line].mentions
        rest = blank(self._flyer.rest[line], [other.span for other in dates])
        rest = re.sub(r"20\d\d|^\W+|\b[a-z\d]{2}\s?\d{3,4}\b", " ", rest)
        if _UNREAD_MARK.search(rest):
            message = f'part of "{line.text}" was not understood. Check the price of that date.'
            self._draft.doubt("unclear_date_price", "departures", message, line.evidence())
