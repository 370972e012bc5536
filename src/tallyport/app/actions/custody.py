"""Making sure, as files are received, that their bytes stay and can be traced to the partner."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from tallyport.app.actions.gather import Arrival
from tallyport.app.store.models import Archive, Erasure, Partner, Pin
from tallyport.app.store.transitions import partner_transaction
from tallyport.core.problems import RefusedError

_AT_ONCE = 500


@contextmanager
def taking_custody(arrivals: Sequence[Arrival], slug: str) -> Iterator[Partner]:
    """The partner's transaction. A refusal does not bring back a partner that was erased."""
    with transaction.atomic():
        partner, _ = Partner.objects.get_or_create(slug=slug)
        with partner_transaction(partner.pk):
            _take(arrivals, partner)
            yield partner


def _take(arrivals: Sequence[Arrival], partner: Partner) -> None:
    if Erasure.objects.filter(partner=partner).exists() or not _are_pinned(arrivals, partner):
        message = f"{partner.slug} is being erased, so the files were not taken."
        raise RefusedError("being_erased", message)
    members = defaultdict(list)
    for arrival in arrivals:
        if arrival.archive:
            members[arrival.archive].append(arrival.sha256)
    for sha256, hashes in members.items():
        Archive.objects.get_or_create(partner=partner, sha256=sha256, defaults={"members": hashes})


def _are_pinned(arrivals: Sequence[Arrival], partner: Partner) -> bool:
    """An erasure that ended since they were stored took their pins, and then their bytes."""
    hashes = list({arrival.sha256 for arrival in arrivals} - {""})
    pins = Pin.objects.filter(partner__in=(partner.slug, "")).values("key").distinct()
    batches = (hashes[at : at + _AT_ONCE] for at in range(0, len(hashes), _AT_ONCE))
    return all(pins.filter(key__in=batch).count() == len(batch) for batch in batches)
