"""Which listings are out of date, and making their offers again. No file is read here."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Collection
from datetime import datetime
from itertools import groupby
from pathlib import PurePosixPath

import structlog
from django.db.models import F, Q
from django.utils.text import slugify

from tallyport.app.features.catalogue.agency import Agency, load_agency
from tallyport.app.features.catalogue.facets import facets_of
from tallyport.app.features.catalogue.terms import PartnerTerms, terms_by_partner
from tallyport.app.store.confirming import being_confirmed
from tallyport.app.store.models import Listing, Record, Version
from tallyport.app.store.transitions import partner_transaction
from tallyport.core.plain import Json
from tallyport.core.states import VersionState
from tallyport.packs.tours.offers.markup import MissingRateError
from tallyport.packs.tours.offers.offer import good_until, make_offer

log = structlog.get_logger(__name__)

PACK = "tours"
_BATCH = 100
"""In one transaction, so that other writers do not wait long."""


def outdated(agency: Agency, *, now: datetime) -> set[int]:
    """The records whose listing is missing, or no longer says what it would if made now.

    Every public request asks this, so each query is one that an index answers.
    """
    stamps = [terms.stamp for terms in terms_by_partner(agency).values()]
    published = Version.objects.filter(state=VersionState.PUBLISHED).values("pk")
    made = Listing.objects.filter(version__isnull=False).values_list("record", flat=True)
    is_current = Q(version__in=published, version=F("record__published"), terms__in=stamps)
    behind = made.filter(~is_current | Q(good_until__lt=agency.today(now)))
    unlisted = Record.objects.filter(pack=PACK, published__in=published).exclude(pk__in=made)
    found = {*behind, *unlisted.values_list("pk", flat=True)}
    marked = Listing.objects.filter(is_being_confirmed=True).values_list("record", flat=True)
    if remarked := being_confirmed(now).symmetric_difference(marked):
        found |= remarked.intersection(Listing.objects.values_list("record", flat=True))
    return found


def update_offers(record_ids: Collection[int], *, now: datetime) -> None:
    if not record_ids:
        return
    ids, doubted = sorted(record_ids), being_confirmed(now)
    owners = [
        row
        for start in range(0, len(ids), _BATCH)
        for row in Record.objects.filter(pk__in=ids[start : start + _BATCH]).values_list(
            "partner", "pk"
        )
    ]
    for partner_id, rows in groupby(sorted(owners), key=lambda row: row[0]):
        own = [pk for _, pk in rows]
        for start in range(0, len(own), _BATCH):
            with partner_transaction(partner_id):
                _update(own[start : start + _BATCH], partner_id, doubted=doubted, now=now)


def photo_path(record_id: int, name: str) -> str:
    return f"/catalogue/photos/{record_id}-{PurePosixPath(name).name}"


def _update(ids: list[int], partner_id: int, *, doubted: set[int], now: datetime) -> None:
    agency = load_agency()
    terms = terms_by_partner(agency)[partner_id]
    listings = {one.record_id: one for one in Listing.objects.filter(record__in=ids)}
    records = Record.objects.filter(pk__in=ids, pack=PACK).select_related("published__document")
    for record in records.defer("published__evidence", "published__proofs").order_by("pk"):
        listing = listings.get(record.pk) or Listing(record=record)
        is_out = record.published and record.published.state == VersionState.PUBLISHED
        listing.version = version = record.published if is_out else None
        listing.terms, listing.is_being_confirmed = terms.stamp, record.pk in doubted
        listing.missing_rate, offer = "", None
        if listing.photo_choice != "upload":
            listing.photo = listing.crop if listing.photo_choice == "crop" else ""
        if version:
            try:
                offer = _offer(listing, version, terms=terms, agency=agency, now=now)
            except MissingRateError as error:
                listing.missing_rate = error.currency[:3]
            except (LookupError, TypeError, ValueError, ArithmeticError):
                # One tour that is not as the pack defines it must not take the site down.
                log.exception("offer_not_made", subject=record.ref)
        listing.is_crop_due = bool(
            offer
            and version
            and listing.photo_choice == "crop"
            and listing.cropped_from != place_of(version)
        )
        _store(listing, offer, now=now)


def place_of(version: Version) -> str:
    return f"{version.document.digest}/{version.position}"


def _offer(
    listing: Listing, version: Version, *, terms: PartnerTerms, agency: Agency, now: datetime
) -> Json | None:
    offer = make_offer(
        version.data,
        as_read=version.draft["values"],
        names=terms.names,
        markup=terms.markup,
        rates=agency.rates,
        today=agency.today(now),
    )
    if offer is None:
        return None
    record = listing.record_id
    slug = slugify(offer["title"])[:60].strip("-_") or "tour"
    return offer | {
        "id": f"{Record.prefix}_{record}",
        "path": f"/catalogue/tours/{record}-{slug}/",
        "photo": photo_path(record, listing.photo) if listing.photo else None,
        "is_being_confirmed": listing.is_being_confirmed,
    }


def _store(listing: Listing, offer: Json | None, *, now: datetime) -> None:
    # A photo's path holds the hash of its content.
    digest, facets = (_digest(offer), facets_of(offer)) if offer else ("", None)
    if digest != listing.fingerprint:
        listing.changed_at = now
    listing.checksum = int(_digest([facets, str(listing.changed_at)])[:10], 16) if facets else 0
    listing.offer, listing.fingerprint, listing.facets = offer, digest, facets
    listing.good_until = good_until(offer) if offer else None
    listing.save()


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
