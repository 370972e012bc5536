"""What a visitor asks for, and the tours that answer it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from tallyport.app.features.catalogue.agency import Agency
from tallyport.app.features.catalogue.site.shelf import Entry, Shelf
from tallyport.core.text import words_of

TAGS = ("to", "category", "month", "days")
ORDERS = ("soonest", "cheapest", "dearest", "shortest", "newest")
_LONGEST_VALUE, _MOST_WORDS = 200, 8
_WHOLE_NUMBER = re.compile(r"[0-9]{1,12}")


class Query:
    """A value that makes no sense is ignored; one that no tour has finds nothing."""

    def __init__(self, asked: Mapping[str, Any], shelf: Shelf, agency: Agency) -> None:
        given = {
            key: " ".join(str(asked.get(key, ""))[:_LONGEST_VALUE].replace("\0", " ").split())
            for key in ("q", *TAGS, "min", "max", "sort", "page")
        }
        for key in ("min", "max", "page"):
            given[key] = str(int(given[key])) if _WHOLE_NUMBER.fullmatch(given[key]) else ""
        self.page = max(1, int(given.pop("page") or 1))
        self.order = given["sort"] if given["sort"] in ORDERS else ORDERS[0]
        given["sort"] = "" if self.order == ORDERS[0] else self.order
        self.given = {key: value for key, value in given.items() if value}
        self.shelf = shelf
        usual = next((code for code, _ in shelf.currencies.most_common(1)), "")
        self.currency = agency.currency or usual
        self.rates = agency.rates or {usual: Decimal(1)}

    def link(self, path: str = "/catalogue/", **changes: object) -> str:
        wanted = {key: value for key, value in (self.given | changes).items() if value}
        return f"{path}?{urlencode(wanted, safe='/')}" if wanted else path

    def matching(self, *, but_for: str = "") -> set[int]:
        """`but_for` names a filter to leave out, to count what else it could be set to."""
        chosen = [ids for key, ids in self._filters.items() if key != but_for]
        everything = self.shelf.once("everything", lambda: set(self.shelf.entries))
        return everything.intersection(*chosen) if chosen else everything

    def in_order(self) -> list[int]:
        key, wanted = (self.order, *self.rates.items()), self.matching()
        return [record for record in self.shelf.once(key, self._all_in_order) if record in wanted]

    def _all_in_order(self) -> list[int]:
        """Tours that are sold out, or lack what is sorted by, come last."""
        keys: dict[str, Callable[[Entry], Any]] = {
            "soonest": lambda entry: entry.next,
            "cheapest": self.price_of,
            "dearest": lambda entry: (price := self.price_of(entry)) and -price,
            "shortest": lambda entry: entry.days,
            "newest": lambda entry: -entry.record,
        }
        key, ranked = keys[self.order], []
        for entry in self.shelf.entries.values():
            value = key(entry)
            ranked.append((entry.price_each is None, value is None, value or 0, entry.record))
        return [row[-1] for row in sorted(ranked)]

    def price_of(self, entry: Entry) -> Decimal | None:
        """For one traveller, in the site's currency. None if there is no rate."""
        rate = self.rates.get(entry.currency)
        return entry.price_each * rate if rate and entry.price_each else None

    def not_compared(self) -> int:
        """How many tours the price filter or order cannot place, for want of a rate."""
        if not ("price" in self._filters or self.order in ("cheapest", "dearest")):
            return 0
        if self.shelf.currencies.keys() <= self.rates.keys():
            return 0
        entries = map(self.shelf.entries.__getitem__, self.matching(but_for="price"))
        return sum(entry.currency not in self.rates for entry in entries)

    @cached_property
    def _filters(self) -> dict[str, set[int]]:
        given, entries = self.given, self.shelf.entries.values()
        found = {kind: self.shelf.having(kind, given[kind]) for kind in TAGS if kind in given}
        if words := words_of(given.get("q", ""))[:_MOST_WORDS]:
            left = list(entries)
            for start in (f" {word}" for word in words):
                left = [entry for entry in left if start in entry.words]
            found["q"] = {entry.record for entry in left}
        if "min" in given or "max" in given:
            least, most = Decimal(given.get("min", 0)), Decimal(given.get("max", "Infinity"))
            found["price"] = {
                entry.record
                for entry in entries
                if (price := self.price_of(entry)) and least <= price <= most
            }
        return found
