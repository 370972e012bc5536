"""Adding partners, and what is expected of each."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import chain, count

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from tallyport.adapters.pack_loader import PackSource, load_pack
from tallyport.app.actions.configure import change_settings
from tallyport.app.actions.managing import require_manager, require_unchanged
from tallyport.app.store.calendars import Calendars
from tallyport.app.store.models import Expectation, Partner
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.errors import UsageError
from tallyport.core.text import words_of


def partner_called(name: str) -> Partner | None:
    """Whatever the case, accents and punctuation."""
    words = words_of(name) or [name]
    return next(
        (p for p in Partner.objects.all() if (words_of(p.title) or [p.title]) == words), None
    )


def add_partner(name: str, country: str, *, work: Work) -> Partner:
    """Its slug, by which commands and the API know it, is made from this name and then stays."""
    require_manager(work.access)
    if partner_called(name):
        raise _name_taken()
    stem = "-".join(words_of(name))[:90] or "partner"
    taken = set(Partner.objects.values_list("slug", flat=True))
    slug = next(s for s in chain([stem], (f"{stem}-{n}" for n in count(2))) if s not in taken)
    try:
        with transaction.atomic():
            return Partner.objects.create(slug=slug, name=name, country=country)
    except IntegrityError as error:
        raise _name_taken() from error


def change_partner(partner: Partner, name: str, country: str, *, seen: str, work: Work) -> None:
    require_manager(work.access)
    with partner_transaction(partner.pk):
        stored = Partner.objects.get(pk=partner.pk)
        require_unchanged([stored.name, stored.country], seen=seen)
        if name != stored.title and partner_called(name) not in (None, stored):
            raise _name_taken()
        Partner.objects.filter(pk=partner.pk).update(name=name, country=country)


def expected_day(partner: Partner, pack: PackSource) -> int | None:
    return partner.expectations.filter(pack=pack.name).values_list("day", flat=True).first()


def expect(partner: Partner, pack: PackSource, day: int | None, *, seen: str, work: Work) -> None:
    """From tomorrow on: a day that has passed is not held against the partner."""
    require_manager(work.access)
    with partner_transaction(partner.pk):
        require_unchanged(before := expected_day(partner, pack), seen=seen)
        if day is None:
            partner.expectations.filter(pack=pack.name).delete()
        elif day != before:
            today = work.clock().astimezone(Calendars().of(partner).zone).date()
            Expectation.objects.update_or_create(
                partner=partner, pack=pack.name, defaults={"day": day, "checked_until": today}
            )


def change_thresholds(
    partner: Partner, pack: PackSource, values: Mapping[str, str], *, seen: str, work: Work
) -> None:
    require_manager(work.access)
    with partner_transaction(partner.pk):
        own = Partner.objects.get(pk=partner.pk).settings.get(pack.name, {})
        require_unchanged(own, seen=seen)
        if changes := {name: value for name, value in values.items() if value != own.get(name, "")}:
            change_settings(partner.slug, load_pack(pack), changes, work=work)


def _name_taken() -> UsageError:
    return UsageError(_("There is already a partner with this name."))
