"""Removing blobs that nothing uses, while others are being stored."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from enum import IntEnum, auto

from django.utils import timezone

from tallyport.app.store.batches import batched
from tallyport.app.store.locks import BusyError, locked
from tallyport.app.store.models import Pin
from tallyport.app.store.pins import REMOVING
from tallyport.app.store.storage import storage
from tallyport.app.upkeep.census import (
    UPKEEP,
    Blob,
    Census,
    Kind,
    blob_named,
    hashes_within,
    live_pins,
)

GIVEN_UP = "(removed)"
"""In place of a partner, on the pin that says that a blob's rows were removed."""
_FOLDERS = ("originals", "readings", "rows", "public", "derived")
"""Originals first: whoever stores a reading afterwards sees that, and takes it away again."""
_UNDER_ONE_LOCK = 20


class Reach(IntEnum):
    """Each takes in the one before."""

    PINNED = auto()
    """What was stored here for a row that never came, or has gone."""
    SPARE = auto()
    """All that is unused, but for originals and files of which nothing is known."""
    ORPHANS = auto()


def sweep(reach: Reach) -> int:
    """The caller holds the lock UPKEEP. Returns how many blobs went."""
    run_out = Pin.objects.filter(until__lte=timezone.now())
    left = set(run_out.values_list("key", flat=True))
    given_up = set(run_out.filter(partner=GIVEN_UP).values_list("key", flat=True))
    census, staying = Census(), set()

    def goes(blob: Blob) -> bool:
        if census.uses(blob) or blob.key in staying:
            return False
        if blob.kind is Kind.STRAY:
            return reach is Reach.ORPHANS
        if blob.kind is not Kind.ORIGINAL or blob.key in left:
            return blob.key in left or reach >= Reach.SPARE or blob.kind is Kind.DRAFT
        if given_up and not given_up.isdisjoint(hashes_within(blob)):
            return True
        if reach is Reach.ORPHANS and not census.is_old_archive(blob):
            return True
        staying.add(blob.key)
        return False

    removed = 0
    for folder in _FOLDERS:
        # Listed in full first: some services lose their place in a list that shrinks.
        blobs = (blob_named(entry.name) for entry in storage.walk(folder))
        removed += _remove(list(filter(goes, blobs)))
    storage.tidy(thoroughly=reach >= Reach.SPARE)
    run_out.delete()
    return removed


def _remove(blobs: Iterable[Blob]) -> int:
    removed = 0
    for batch in batched(blobs, _UNDER_ONE_LOCK):
        with locked(REMOVING):
            pins = live_pins().filter(key__in=[blob.key for blob in batch])
            pinned = set(pins.values_list("key", flat=True))
            for blob in batch:
                if blob.key not in pinned:
                    storage.delete(blob.name)
                    removed += 1
    return removed


def clear_leftovers(now: datetime) -> None:
    """Pins run out all day long, so waiting until one is a day over makes this daily."""
    if Pin.objects.filter(until__lt=now - timedelta(days=1)).exists():
        with suppress(BusyError), locked(UPKEEP, wait=False):
            sweep(Reach.PINNED)


def remove_orphans() -> int:
    with locked(UPKEEP):
        return sweep(Reach.ORPHANS)
