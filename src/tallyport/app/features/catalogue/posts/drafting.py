"""Drafting posts for what has happened to the listings since the last look."""

from __future__ import annotations

from collections import defaultdict
from datetime import date, timedelta

from django.db import transaction
from django.db.models import F, Q
from django.db.models.functions import Coalesce

from tallyport.app.features.catalogue.posts import occasions
from tallyport.app.features.catalogue.posts.drops import drop_in
from tallyport.app.features.catalogue.posts.kinds import NETWORKS, Kind
from tallyport.app.features.catalogue.posts.writer import SHELF_LIFE, UNDECIDED, Writer
from tallyport.app.store.locks import locked
from tallyport.app.store.models import Change, Listing, Post, Sighting
from tallyport.app.store.transitions import Work

DEPARTURES_A_DAY = 3
BETWEEN_DEPARTURES = timedelta(days=14)
"""The least time between two such posts for one tour."""
_BATCH = 100
_SIGHTED = ("fingerprint", "version_number", "style", "prices", "last_change", "look_on")


def draft_posts(work: Work) -> None:
    with locked("posts"):
        writer = Writer(work.clock())
        is_seen = Q(
            sighting__fingerprint=F("fingerprint"),
            sighting__version_number=Coalesce("version", 0),
            sighting__style=writer.style,
        )
        unseen = Listing.objects.filter(Q(sighting=None) | ~is_seen).order_by("pk")
        ids = list(unseen.values_list("pk", flat=True))
        for start in range(0, len(ids), _BATCH):
            with transaction.atomic():
                _look_at(ids[start : start + _BATCH], writer)
        _draft_departures(writer)
        untouched = Post.objects.filter(state=Post.State.DRAFT, edited_by="")
        if (old := untouched.filter(drafted_on__lte=writer.today - SHELF_LIFE)).exists():
            old.update(state=Post.State.LAPSED, revision=F("revision") + 1)


def _look_at(ids: list[int], writer: Writer) -> None:
    changes: dict[int, list[Change]] = defaultdict(list)
    since = Coalesce("record__listing__sighting__last_change", 0)
    for change in Change.objects.filter(record__listing__in=ids, pk__gt=since):
        changes[change.record_id].append(change)
    # One that is behind its record may lack these changes, and is left for the next look.
    is_level = Q(version=F("record__published")) | Q(version=None)
    listings = Listing.objects.filter(is_level, pk__in=ids).select_related("record").in_bulk()
    seen = {one.listing_id: one for one in Sighting.objects.filter(listing__in=ids)}
    for post in Post.objects.filter(listing__in=listings, state__in=UNDECIDED):
        post.listing = listings[post.listing_id]
        writer.refresh(post)
    announced = set(
        Post.objects.filter(listing__in=ids, kind=Kind.NEW).values_list("listing", flat=True)
    )
    drafts, sightings = [], []
    for listing in listings.values():
        sighting = seen.get(listing.pk) or Sighting(listing=listing)
        own = changes[listing.record_id]
        if occasion := _occasion(
            listing, sighting, own, writer, is_new=listing.pk not in announced
        ):
            drafts += writer.drafts(listing, occasion)
        _note(sighting, listing, own, writer)
        sighting.pk = None
        sightings.append(sighting)
    Post.objects.bulk_create(drafts, ignore_conflicts=True)
    Sighting.objects.bulk_create(
        sightings, update_conflicts=True, unique_fields=["listing"], update_fields=_SIGHTED
    )


def _is_on_sale(listing: Listing) -> bool:
    offer = listing.offer
    return bool(offer and offer["price_from"] and not offer["is_being_confirmed"])


def _occasion(
    listing: Listing, sighting: Sighting, changes: list[Change], writer: Writer, *, is_new: bool
) -> occasions.Occasion | None:
    if not _is_on_sale(listing):
        return None
    if is_new:
        return occasions.NEW_TOUR
    return drop_in(listing, changes, seen=sighting.prices, agency=writer.agency, today=writer.today)


def _note(sighting: Sighting, listing: Listing, changes: list[Change], writer: Writer) -> None:
    """While a tour is being confirmed its earlier prices are kept, so that no drop is missed."""
    offer = listing.offer
    sighting.fingerprint, sighting.style = listing.fingerprint, writer.style
    sighting.version_number = listing.version_id or 0
    sighting.look_on = None
    if offer and _is_on_sale(listing):
        first = occasions.next_departure(offer, today=writer.today, besides=())
        sighting.look_on = first - occasions.NEAR if first else None
    if not (offer and offer["is_being_confirmed"]):
        sighting.prices = offer and occasions.prices_of(offer) | {"version": listing.version_id}
        sighting.last_change = changes[-1].pk if changes else sighting.last_change


def _draft_departures(writer: Writer) -> None:
    """A few a day, soonest first. The others get their turn on a later day."""
    today = writer.today
    made = Post.objects.filter(kind=Kind.DEPARTURE, drafted_on=today).count()
    room = DEPARTURES_A_DAY - made // len(NETWORKS)
    if room <= 0:
        return
    due = Sighting.objects.filter(look_on__lte=today, fingerprint=F("listing__fingerprint"))
    earlier: dict[int, dict[str, date]] = defaultdict(dict)
    posts = Post.objects.filter(kind=Kind.DEPARTURE, listing__in=due.values("listing"))
    for listing_id, key, day in posts.values_list("listing", "occasion", "drafted_on"):
        earlier[listing_id][key] = day
    near: list[tuple[date, int, Listing]] = []
    later = []
    for sighting in due.select_related("listing").iterator():
        own, listing = earlier[sighting.listing_id], sighting.listing
        start = occasions.next_departure(listing.offer or {}, today=today, besides=own)
        pauses = (day + BETWEEN_DEPARTURES for day in own.values())
        look_on = max([start - occasions.NEAR, *pauses]) if start else None
        if start and look_on and look_on <= today:
            near = sorted([*near, (start, listing.record_id, listing)])[:room]
        else:
            later.append(Sighting(pk=sighting.pk, look_on=look_on))
    drafts = [
        post
        for start, _, listing in near
        for post in writer.drafts(listing, occasions.leaving(start.isoformat()))
    ]
    Post.objects.bulk_create(drafts, ignore_conflicts=True)
    Sighting.objects.bulk_update(later, ["look_on"], batch_size=_BATCH)
