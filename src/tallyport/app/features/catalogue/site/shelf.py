"""What is on offer, held in memory so that a filter costs no query."""

from __future__ import annotations

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any, TypeVar

from django.db.models import Sum

from tallyport.app.features.catalogue.agency import Agency
from tallyport.app.features.catalogue.offers import outdated, update_offers
from tallyport.app.store.models import Listing
from tallyport.core.plain import Json

T = TypeVar("T")

_MADE_IN_A_REQUEST = 25
_FETCHED_BY_ID = 500


@dataclass(frozen=True, slots=True)
class Entry:
    record: int
    checksum: int
    changed_at: datetime
    tags: dict[str, list[str]]
    places: dict[str, str]
    words: str
    days: int | None
    price_each: Decimal | None
    currency: str
    next: str | None
    path: str


class Shelf:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = {entry.record: entry for entry in entries}
        self.tagged: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        self.places: dict[str, str] = {}
        self.currencies = Counter(entry.currency for entry in self.entries.values())
        self._worked_out: dict[Hashable, Any] = {}
        for entry in self.entries.values():
            self.places |= entry.places
            for kind, values in entry.tags.items():
                for value in values:
                    self.tagged[kind][value].add(entry.record)

    def once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """For what is the same for every visitor. No key may hold what a visitor typed."""
        if key not in self._worked_out:
            self._worked_out[key] = work_out()
        found: T = self._worked_out[key]
        return found

    def having(self, kind: str, value: str) -> set[int]:
        return self.tagged.get(kind, {}).get(value, set())

    def counts(self, kind: str, among: set[int]) -> dict[str, int]:
        is_all, tagged = len(among) == len(self.entries), self.tagged.get(kind, {})
        found = {value: len(ids if is_all else ids & among) for value, ids in tagged.items()}
        return {value: count for value, count in found.items() if count}


class _Keeper:
    """Fetches only the listings that have changed since it last looked."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._state: object = None
        self._shelf = Shelf([])

    def shelf(self) -> Shelf:
        with self._lock:
            state = Listing.objects.aggregate(Sum("checksum"))
            if state != self._state:
                self._shelf, self._state = Shelf(self._entries()), state
            return self._shelf

    def _entries(self) -> list[Entry]:
        shown, known = Listing.objects.filter(checksum__gt=0), self._shelf.entries
        checksums = dict(shown.values_list("record", "checksum"))
        kept = {pk: one for pk, one in known.items() if checksums.get(pk) == one.checksum}
        if len(wanted := checksums.keys() - kept.keys()) <= _FETCHED_BY_ID:
            shown = shown.filter(record__in=wanted)
        rows = shown.values_list("record", "checksum", "changed_at", "facets")
        fetched = {
            pk: _entry(pk, total, at, facets) for pk, total, at, facets in rows if at and facets
        }
        return list((kept | fetched).values())


def _entry(record: int, checksum: int, changed_at: datetime, facets: Json) -> Entry:
    price = facets["price_each"] and Decimal(facets["price_each"])
    typed: Json = {"price_each": price, "words": f" {facets['words']}"}
    return Entry(record, checksum, changed_at, **facets | typed)


keeper = _Keeper()


def current_shelf(agency: Agency, *, now: datetime, first: int | None = None) -> Shelf:
    """Never outdated: a few listings are made again at once, and any more are left out.

    `first` is a record that must be among the few.
    """
    behind = sorted(outdated(agency, now=now), key=lambda record: (record != first, record))
    update_offers(behind[:_MADE_IN_A_REQUEST], now=now)
    shelf = keeper.shelf()
    if left_out := set(behind[_MADE_IN_A_REQUEST:]):
        return Shelf(one for one in shelf.entries.values() if one.record not in left_out)
    return shelf


def offers_of(records: list[int]) -> list[Json]:
    found = dict(Listing.objects.filter(record__in=records).values_list("record", "offer"))
    return [offer for record in records if (offer := found.get(record))]
