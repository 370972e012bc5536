"""The people and partners that a form offers."""

from __future__ import annotations

from tallyport.app.store.models import Partner, User
from tallyport.app.store.reach import within_reach
from tallyport.core.access import EVERYTHING, Access, Right


def partners_by_title(access: Access = EVERYTHING) -> list[Partner]:
    partners = within_reach(access, Partner.objects.only("slug", "name"), "pk")
    return sorted(partners, key=lambda partner: partner.title.casefold())


def card_workers(partner_id: int | None = None) -> list[User]:
    people = User.objects.filter(disabled_at=None)
    return [person for person in people if person.access.allows(Right.WORK, partner_id)]
