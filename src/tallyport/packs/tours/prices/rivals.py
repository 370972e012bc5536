"""The other amounts that could be the price. Each needs a reason why it is not."""

from __future__ import annotations

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import accumulate

from tallyport.core.draft import Draft
from tallyport.documents.currencies import rough_usd
from tallyport.documents.lines import PageRef
from tallyport.documents.years import YEAR
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.currency import currency_beside
from tallyport.packs.tours.prices.roles import DATED, UNPLACED, Placed
from tallyport.packs.tours.prices.terms import own_words
from tallyport.packs.tours.prices.variants import Variants, by_page
from tallyport.packs.tours.prices.wording import HEAD_COUNT, SAYS_PRICE, TIMES
from tallyport.packs.tours.vocabulary import WORDS

_SAME_WORTH = (0.8, 1.25)
_WORTH_ASKING, _NEARLY = 0.25, 0.7
_CUT_FROM = re.compile(rf"\W*{WORDS.regex('cut_from')}\W*")
_CUT_TO = re.compile(rf"\W*{WORDS.regex('cut_to')}")
_NOW = re.compile(rf"\W*(?:{WORDS.regex('price')}\W*)?{WORDS.regex('now')}")


@dataclass(frozen=True)
class Rivals:
    flyer: Flyer
    placed: list[Placed]
    fares: list[Placed]
    """Those of the price's currency and order of size."""
    printings: list[Placed]
    draft: Draft

    def weigh(self) -> None:
        reasons: dict[str, str] = {}
        for entry in self.placed:
            could_be = entry.is_fare or (entry.role == UNPLACED and not entry.amount.added)
            if entry.amount.value == self._price and not self._is_foreign(entry):
                continue
            if not could_be:
                if self._may_be_a_fare(entry):
                    self._doubt(entry)
            elif reason := self._reason(entry):
                reasons.setdefault(reason, entry.amount.span.text)
            else:
                self._doubt(entry)
        for reason, text in reasons.items():
            self.draft.prove("price_from", f'"{text}" is {reason}')

    @property
    def _price(self) -> Decimal:
        return self.printings[0].amount.value

    @cached_property
    def _is_repeated(self) -> bool:
        """As a headline on two pages, or on one and in the file's name."""
        pages = {fare.amount.span.line.page for fare in self.printings if fare.headline}
        return len(pages) + is_in_file_name(self.flyer, self._price) > 1

    @cached_property
    def _comparable(self) -> set[Placed]:
        return set(self.fares)

    @cached_property
    def _variants(self) -> Variants:
        return Variants(self.flyer, self.printings, self.fares)

    @cached_property
    def _printings_on(self) -> dict[PageRef, list[Placed]]:
        return by_page(self.printings)

    @cached_property
    def _fares_on(self) -> dict[PageRef, list[Placed]]:
        return by_page(self.fares)

    @cached_property
    def _called_new_on(self) -> dict[PageRef, list[Placed]]:
        return by_page(
            fare for fare in self.printings if _CUT_TO.match(_said(fare)) or _NOW.match(_said(fare))
        )

    def _is_beside(self, entry: Placed) -> bool:
        return entry.amount.span.line.page in self._printings_on

    def _is_foreign(self, entry: Placed) -> bool:
        own = currency_beside(self.flyer, entry.amount, self.draft)
        return bool(own != self.draft.values["currency"])

    def _ratio(self, entry: Placed) -> float:
        """To the price, roughly."""
        code = currency_beside(self.flyer, entry.amount, self.draft) or ""
        worth = rough_usd(entry.amount.value, code)
        price = rough_usd(self._price, self.draft.values["currency"])
        return worth / price if worth is not None and price else 1.0

    def _reason(self, entry: Placed) -> str | None:
        if self._is_foreign(entry):
            return self._as_converted(entry)
        if entry.amount.value < self._price or entry.headline > self.printings[0].headline:
            return None
        if entry.role == DATED:
            return "the price of a date"
        return (
            self._as_total(entry)
            or self._as_former(entry)
            or self._variants.what_makes_dearer(entry)
        )

    def _as_converted(self, entry: Placed) -> str | None:
        """Beside a fare of the same worth. On another page it may be another edition's price."""
        line, ratio = entry.amount.span.line, self._ratio(entry)
        for fare in self._fares_on.get(line.page, []):
            other = fare.amount.span.line
            beside = other.box.shared_height(line.box) > -3 * other.size
            if beside and _SAME_WORTH[0] < ratio / self._ratio(fare) < _SAME_WORTH[1]:
                return "the same fare in another currency"
        return None

    @cached_property
    def _totals(self) -> dict[Decimal, str]:
        """What the price makes with the other amounts on its pages."""
        others = [one for one in self.placed if not one.is_fare and self._is_beside(one)]
        charges = [
            one.amount.value
            for one in others
            if one.role == "fee" or (one.amount.added and one.role != DATED)
        ]
        taxes = (*charges, *accumulate(charges))
        totals = {self._price + tax: "the price with its taxes" for tax in taxes}
        for one in others:
            if one.role == "discount":
                totals[self._price + one.amount.value] = "the price before the discount"
            for times in filter(None, map(TIMES.search, (one.label.before, *one.label.outer))):
                count = int(next(filter(None, times.groups())))
                totals[count * one.amount.value] = "the sum of the instalments"
        return totals

    def _as_total(self, entry: Placed) -> str | None:
        heads = HEAD_COUNT.search(entry.label.text)
        party = int(heads[1]) if heads else 2 * WORDS.has("basis.for_two", entry.label.text)
        is_for_one = self.draft.values.get("price_basis") == "per_person"
        if is_for_one and entry.amount.value == party * self._price:
            return f"the total for {party}"
        return self._totals.get(entry.amount.value) if self._is_beside(entry) else None

    def _as_former(self, entry: Placed) -> str | None:
        """Its strike may not have been seen, but the price beside it is called the new one."""
        line = entry.amount.span.line
        for fare in self._called_new_on.get(line.page, []):
            new = fare.amount.span.line
            follows = (line.order, entry.amount.span.start) < (new.order, fare.amount.span.start)
            close = new.box.shared_height(line.box) > -1.5 * new.size
            if not (follows and close and self._ratio(entry) < 2.1):
                continue
            said = _said(fare)
            is_cut = _CUT_FROM.fullmatch(entry.label.before) and _CUT_TO.match(said)
            if is_cut or _NOW.match(said):
                return "the former price"
        return None

    def _matters(self, entry: Placed) -> bool:
        """Whether an amount in small type could be the price, given how well ours is shown."""
        chosen, ratio = self.printings[0], self._ratio(entry)
        is_named = bool(own_words(entry.label.own))
        if self._is_repeated:
            return ratio > 0.6 and not (is_named and ratio > 1)
        if chosen.headline and SAYS_PRICE.search(chosen.label.text):
            if entry.role == UNPLACED and not self._is_beside(entry):
                return 0.5 < ratio < 2
            if is_named and entry not in self._comparable:
                return ratio > 0.5
        return ratio >= _WORTH_ASKING

    def _may_be_a_fare(self, entry: Placed) -> bool:
        """With no headline, a cheaper fare that was given a wrong role would go unnoticed."""
        if self.printings[0].headline or entry.amount.added or entry.amount.span.struck:
            return False
        is_childs = entry.role in ("child", "infant") and not WORDS.has("adult", entry.label.own)
        is_near = not self._is_foreign(entry) and _NEARLY < self._ratio(entry) < 1
        return is_near and not is_childs and entry.role != "single_supplement"

    def _doubt(self, entry: Placed) -> None:
        at = entry.amount.span.evidence()
        if not (entry.headline or self._matters(entry)):
            return
        if (
            entry.headline
            or entry in self._comparable
            or (entry.is_fare and self._is_foreign(entry))
        ):
            both = f'"{at.text}" and "{self.printings[0].amount.span.text}"'
            message = f"{both} are both printed as the price. Say which is right."
            self.draft.doubt("rival_price", "price_from", message, at)
        else:
            message = f'it is not clear what "{at.text}" is for. Check that it is not the price.'
            self.draft.doubt("unplaced_amount", "price_from", message, at)


def _said(fare: Placed) -> str:
    return fare.label.before.strip() or next(iter(fare.label.outer), "")


def is_in_file_name(flyer: Flyer, price: Decimal) -> bool:
    """A year, or a figure as short as a serial number, could be there by chance."""
    digits = f"{price:f}"
    names = (re.sub(r"(?<=\d)[.,](?=\d{3})", "", name) for name in flyer.file_names)
    is_telling = len(digits) > 2 and not YEAR.fullmatch(digits)
    return is_telling and any(digits in re.findall(r"\d+", name) for name in names)
