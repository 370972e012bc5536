"""Published tapes, fetched with all that their stored figures need in a fixed number of queries."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Prefetch, QuerySet

from tallyport.app.features.indicators.tapes import PACK, Tape
from tallyport.app.store.models import Dataset, Edition, Partner, Share
from tallyport.core.states import VersionState

_EARLIER_TAPES = 12


@dataclass(frozen=True)
class LoadedTape(Tape):
    before: tuple[Edition, ...] = ()

    def earlier(self) -> list[Tape]:
        return [Tape(edition, self.conditions) for edition in self.before]


def editions_of(partner: Partner) -> list[Edition]:
    """Oldest first."""
    return list(_loaded(_published().filter(dataset__partner=partner)))


def tape_among(
    editions: list[Edition], edition: Edition, conditions: Mapping[str, str] | None = None
) -> Tape:
    before = [e for e in editions[: editions.index(edition)] if e.currency == edition.currency]
    return LoadedTape(edition, conditions or {}, tuple(before[-_EARLIER_TAPES:]))


def published_tape(dataset: Dataset) -> Tape | None:
    editions = editions_of(dataset.partner)
    own = next((edition for edition in editions if edition.dataset_id == dataset.pk), None)
    return tape_among(editions, own) if own else None


def latest_tapes(partners: QuerySet[Partner]) -> list[Tape]:
    """Each with only the one before it."""
    listed = _published().filter(dataset__partner__in=partners)
    wanted = []
    for _, group in groupby(
        listed.values_list("dataset__partner", "currency", "pk"), lambda row: row[0]
    ):
        own = list(group)
        wanted += [pk for _, currency, pk in own if currency == own[-1][1]][-2:]
    editions = _loaded(_published().filter(pk__in=wanted))
    pairs = [list(pair) for _, pair in groupby(editions, lambda e: e.dataset.partner_id)]
    return [tape_among(pair, pair[-1]) for pair in pairs]


def _published() -> QuerySet[Edition]:
    return Edition.objects.filter(
        state=VersionState.PUBLISHED, dataset__pack=PACK, dataset__as_of__isnull=False
    ).order_by("dataset__partner", "dataset__as_of")


def _loaded(editions: QuerySet[Edition]) -> QuerySet[Edition]:
    shares = Share.objects.select_related("table__file__delivery").defer("table__summary")
    return editions.select_related("dataset__partner").prefetch_related(Prefetch("shares", shares))
