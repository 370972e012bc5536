"""Stored aliases of places, and the names that still need one."""

from __future__ import annotations

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from filelock import FileLock

from tallyport.adapters.lazy_gazetteer import LazyGazetteer
from tallyport.app.home import home_path, private_file
from tallyport.app.store.models import PlaceAlias, PlaceMention, Version
from tallyport.app.store.reach import within_reach
from tallyport.core.access import Access
from tallyport.core.ports import ANSWERED_PLACE, UNCERTAIN_PLACE, Place
from tallyport.core.states import LIVE, VersionState

LONGEST_NAME = 100


def name_key(name: str) -> str:
    from tallyport.adapters.gazetteer.names import key_of

    return key_of(name)[:200]


def gazetteer_for(partner_id: int) -> LazyGazetteer:
    return LazyGazetteer(aliases=lambda: aliases_for(partner_id), home=home_path())


def aliases_for(partner_id: int | None) -> dict[str, Place | None]:
    """A partner's own answer overrides the shared one."""
    rows = PlaceAlias.objects.filter(Q(partner=None) | Q(partner=partner_id))
    answers = rows.order_by(F("partner").asc(nulls_first=True)).values_list("key", "place")
    return {key: Place(**place) if place else None for key, place in answers}


def export_aliases() -> None:
    """`places resolve` opens no database, so it reads a copy of the shared ones."""
    from tallyport.adapters.gazetteer.aliases import write_aliases

    with FileLock(private_file("places.lock")):
        write_aliases(aliases_for(None), home_path())


def note_mentions(version: Version) -> None:
    PlaceMention.objects.bulk_create(
        PlaceMention(
            version=version,
            key=name_key(one["value"]),
            name=one["value"],
        )
        for one in version.draft.get("candidates", ())
        if one["role"] in (UNCERTAIN_PLACE, ANSWERED_PLACE)
    )


def current_mentions() -> QuerySet[PlaceMention]:
    return PlaceMention.objects.filter(version__state__in=LIVE - {VersionState.EXPIRED})


def open_mentions(access: Access) -> QuerySet[PlaceMention]:
    """Those that no alias answers. One that was undone is open before its file is read again."""
    for_it = Q(partner=None) | Q(partner=OuterRef("version__record__partner"))
    mentions = within_reach(access, current_mentions(), "version__record__partner")
    return mentions.filter(~Exists(PlaceAlias.objects.filter(for_it, key=OuterRef("key"))))
