"""What is set up in a data folder outside any timing. It runs in a process of its own."""

from __future__ import annotations

import json
import sys
import uuid

from tallyport.app.start import application

_PARTNERS_AT_ONCE = 16


def partners(country: str) -> object:
    from tallyport.app.store.models import Partner

    slugs = [f"timed-{uuid.uuid4().hex[:8]}" for _ in range(_PARTNERS_AT_ONCE)]
    return [(Partner.objects.create(slug=s, country=country).pk, s, country) for s in slugs]


def keys() -> object:
    from tallyport.app.actions.sign_in import sign_in_link
    from tallyport.app.actions.tokens import make_token
    from tallyport.app.store.models import User
    from tallyport.cli.person import person_at_work

    admin, work = User.objects.create(username="timer", role="admin"), person_at_work()
    return make_token(admin, "timer", work=work), sign_in_link(admin, work=work)


def board(cards: str) -> object:
    from benchmarks import pages
    from tallyport.app.actions.schedule import tick
    from tallyport.app.store.models import Delivery

    pages.fill(cards=int(cards), records=2 * int(cards))
    tick()
    return Delivery.objects.count()


def catalogue(tours: str) -> object:
    from django.utils import timezone

    from benchmarks import catalogue
    from tallyport.app.features.catalogue.listings import refresh_offers
    from tallyport.app.store.models import Listing

    catalogue.fill(int(tours))
    refresh_offers(timezone.now())
    return Listing.objects.exclude(fingerprint="").count()


if __name__ == "__main__":
    step = {one.__name__: one for one in (partners, keys, board, catalogue)}[sys.argv[1]]
    with application(web=True):
        print(json.dumps(step(*sys.argv[2:])))
