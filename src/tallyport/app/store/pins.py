"""Keeping a blob from removal between its being stored and a row's naming it."""

from __future__ import annotations

from datetime import timedelta

from django.utils import timezone

from tallyport.app.store.locks import locked
from tallyport.app.store.models import Pin

REMOVING = "blobs"
"""The lock under which a blob is found to be unwanted and removed."""
_LASTS = timedelta(days=1)


def pin(key: str, *, partner: str) -> None:
    """Call it before storing, and outside a transaction. `partner` is a slug, or empty."""
    Pin.objects.bulk_create(
        [Pin(key=key, partner=partner, until=timezone.now() + _LASTS)],
        update_conflicts=True,
        unique_fields=["key", "partner"],
        update_fields=["until"],
    )
    # Whoever looked before the pin was there has finished removing once this lock is free.
    with locked(REMOVING):
        pass
