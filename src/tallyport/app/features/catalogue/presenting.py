"""Changing how tours are presented: the website, rates, a partner's markup, a tour's photo."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Context, Decimal
from typing import IO

from django.db import transaction
from django.utils.translation import gettext as _

from tallyport.adapters.pictures.uploads import clean_png
from tallyport.app.actions.managing import require_manager, require_unchanged
from tallyport.app.features.catalogue.listings import refresh_offers
from tallyport.app.features.catalogue.offers import update_offers
from tallyport.app.features.catalogue.photos import store_logo, store_photo
from tallyport.app.store.models import Listing, Partner, Record, Terms, Website
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.plain import Json
from tallyport.packs.tours.offers.markup import Markup, Rates

_LOGO_SIDES, _PHOTO_SIDES = {"side": 480, "least": 16}, {"side": 1600, "least": 300}
_RATE_DIGITS = Context(prec=8)


def the_website() -> Website:
    """Not saved, until someone changes it."""
    return Website.objects.first() or Website(pk=1)


def stored_terms(partner: Partner) -> Json:
    return Terms.objects.filter(partner=partner).values_list("settings", flat=True).first() or {}


def change_website(
    settings: Json, *, logo: IO[bytes] | None = None, keep_logo: bool = True, seen: str, work: Work
) -> None:
    """`settings` are fields of an `Agency`. Rates are carried over to a new currency."""
    require_manager(work.access)
    logo_name = store_logo(clean_png(logo, **_LOGO_SIDES)) if logo else ""
    with _changing_website(seen=seen, work=work) as website:
        rates = _rates_in(settings.get("currency"), website.settings)
        website.settings = website.settings | settings | {"rates": rates}
        website.logo = logo_name or (website.logo if keep_logo else "")


def set_rates(rates: Rates, *, seen: str, work: Work) -> None:
    require_manager(work.access)
    with _changing_website(seen=seen, work=work) as website:
        own = website.settings.get("currency")
        if not own:
            raise UsageError(_("Choose your currency first."))
        website.settings["rates"] = {code: f"{rates[code]:f}" for code in rates if code != own}


def set_terms(partner: Partner, markup: Markup, *, names: list[str], seen: str, work: Work) -> None:
    """`names` are others under which the partner trades."""
    require_manager(work.access)
    if (markup.fixed or markup.step) and not markup.currency:
        raise UsageError(_("Choose the currency of the amounts."))
    amounts = {key: f"{getattr(markup, key):f}" for key in ("percent", "fixed", "step")}
    with partner_transaction(partner.pk):
        require_unchanged(stored_terms(partner), seen=seen)
        settings = amounts | {"currency": markup.currency, "names": names}
        Terms.objects.update_or_create(partner=partner, defaults={"settings": settings})
    refresh_offers(work.clock())


def upload_photo(record: Record, picture: IO[bytes], *, work: Work) -> None:
    work.access.require(Right.REVIEW, record.partner_id)
    name = store_photo(clean_png(picture, **_PHOTO_SIDES), partner=record.partner.slug)
    _choose(record, {"photo_choice": "upload", "photo": name}, work=work)


def use_crop(record: Record, *, work: Work) -> None:
    """The flyer is searched again, in the background."""
    work.access.require(Right.REVIEW, record.partner_id)
    _choose(record, {"photo_choice": "crop", "cropped_from": ""}, work=work)


def use_no_photo(record: Record, *, work: Work) -> None:
    work.access.require(Right.REVIEW, record.partner_id)
    _choose(record, {"photo_choice": "none"}, work=work)


def _choose(record: Record, choice: Json, *, work: Work) -> None:
    with partner_transaction(record.partner_id):
        Listing.objects.update_or_create(record=record, defaults=choice)
        update_offers([record.pk], now=work.clock())


@contextmanager
def _changing_website(*, seen: str, work: Work) -> Iterator[Website]:
    with transaction.atomic():
        website = Website.objects.select_for_update().get_or_create(pk=the_website().pk)[0]
        require_unchanged(website.settings, seen=seen)
        yield website
        website.save()
    refresh_offers(work.clock())


def _rates_in(currency: str | None, stored: Json) -> dict[str, str]:
    """Empty if the new currency had no rate: the old figures would mean something else."""
    rates: dict[str, str] = stored.get("rates", {})
    if currency is None or currency == stored.get("currency"):
        return rates
    if currency not in rates:
        return {}
    return {
        code: f"{_RATE_DIGITS.divide(Decimal(rate), Decimal(rates[currency])).normalize():f}"
        for code, rate in (rates | {stored["currency"]: "1"}).items()
        if code != currency
    }
