"""The terms on which each partner's tours are offered."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from tallyport.app.actions.managing import fingerprint
from tallyport.app.features.catalogue.agency import Agency
from tallyport.app.store.models import Partner
from tallyport.core.plain import Json
from tallyport.packs.tours.offers.markup import Markup

_RULES = 1
"""Raise it when the same tour would give another offer or other facets."""


@dataclass(frozen=True, slots=True)
class PartnerTerms:
    markup: Markup
    names: tuple[str, ...]
    """What the partner is called, none of which may be shown."""
    stamp: str
    """Changes with anything but the tour and the day that an offer depends on."""


def terms_by_partner(agency: Agency) -> dict[int, PartnerTerms]:
    rows = Partner.objects.values_list("pk", "slug", "name", "terms__settings")
    return {pk: _terms(pk, slug, name, stored or {}, agency) for pk, slug, name, stored in rows}


def markup_from(stored: Json) -> Markup:
    amounts = {key: Decimal(stored.get(key) or 0) for key in ("percent", "fixed", "step")}
    return Markup(**amounts, currency=stored.get("currency", ""))


def _terms(pk: int, slug: str, name: str, stored: Json, agency: Agency) -> PartnerTerms:
    markup = markup_from(stored)
    rates = agency.rates if markup.fixed or markup.step else None
    stamp = fingerprint([_RULES, pk, slug, name, stored, rates])
    return PartnerTerms(markup, (slug, name, *stored.get("names", [])), stamp)
