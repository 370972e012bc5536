"""Telling a partner's lower price from a correction or a change of markup."""

from __future__ import annotations

from datetime import date

from tallyport.app.features.catalogue.agency import Agency
from tallyport.app.features.catalogue.posts.occasions import Occasion, price_drop, prices_of
from tallyport.app.features.catalogue.terms import terms_by_partner
from tallyport.app.store.models import Change, Listing, Version
from tallyport.core.changes import Cause, ChangeKind
from tallyport.core.plain import Json
from tallyport.packs.tours.offers.markup import MissingRateError
from tallyport.packs.tours.offers.offer import make_offer

_PRICED = {"price_from", "departures"}


def drop_in(
    listing: Listing, changes: list[Change], *, seen: Json | None, agency: Agency, today: date
) -> Occasion | None:
    """`seen` are the public prices from before these changes, with their version."""
    corrections = [change for change in changes if change.cause == Cause.CORRECTION]
    drops = [c for c in changes if c.kind == ChangeKind.PRICE_DOWN and c not in corrections]
    was_misread = any(_PRICED & set(c.details.get("fields", _PRICED)) for c in corrections)
    if not (drops and seen and listing.offer) or was_misread:
        return None
    # The old version under today's markup, so that a cut in the markup adds nothing to the drop.
    old = Version.objects.get(pk=seen["version"])
    terms = terms_by_partner(agency)[listing.record.partner_id]
    try:
        repriced = make_offer(
            old.data,
            as_read=old.draft["values"],
            names=terms.names,
            markup=terms.markup,
            rates=agency.rates,
            today=today,
        )
    except MissingRateError:
        return None
    if repriced is None:
        return None
    return price_drop([seen, prices_of(repriced)], listing.offer, key=f"drop {drops[-1].pk}")
