"""Records that stay up while a person is asked whether they still hold."""

from __future__ import annotations

from datetime import datetime, timedelta

from django.db.models import F, QuerySet

from tallyport.app.store.lookups import settings_of
from tallyport.app.store.models import Partner, Record, Version
from tallyport.core.pack import Pack
from tallyport.core.states import VersionState

RECONFIRM_DAYS = "reconfirm_days"
"""A pack with this setting has its records that never expire confirmed so often."""


def being_confirmed(now: datetime) -> set[int]:
    """The ids of published records that have a newer version held, or await reconfirmation."""
    return {*with_newer_held(), *awaiting_reconfirmation(now).values_list("id", flat=True)}


def with_newer_held() -> set[int]:
    # Publishing supersedes every older version, so any that is held is newer.
    held = Version.objects.filter(
        state=VersionState.NEEDS_REVIEW, record__published__state=VersionState.PUBLISHED
    )
    return {*held.values_list("record", flat=True), *resembled_by_held()}


def resembled_by_held() -> set[int]:
    """The published records that a held one may be a reissue of."""
    held = Version.objects.filter(state=VersionState.NEEDS_REVIEW).exclude(record__resembles=[])
    ids = {one for others in held.values_list("record__resembles", flat=True) for one in others}
    standing = Record.objects.filter(pk__in=ids, published__state=VersionState.PUBLISHED)
    return set(standing.values_list("id", flat=True))


def awaiting_reconfirmation(now: datetime) -> QuerySet[Record]:
    return Record.objects.filter(confirm_by__lte=now)


def confirmation_period(partner: Partner, pack: Pack) -> timedelta | None:
    days = float(settings_of(partner, pack).get(RECONFIRM_DAYS, 0))
    return timedelta(days=days) if days else None


def reschedule(partner: Partner, pack: Pack) -> None:
    """After a change of the partner's settings."""
    period = confirmation_period(partner, pack)
    undated = partner.records.filter(pack=pack.name, confirmed_at__isnull=False)
    undated.update(confirm_by=F("confirmed_at") + period if period else None)
