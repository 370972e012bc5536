"""Keeping the listings, from which every destination is fed, in step with the records."""

from __future__ import annotations

from datetime import datetime

from tallyport.app.features.catalogue.agency import load_agency
from tallyport.app.features.catalogue.crops import crop_flyers
from tallyport.app.features.catalogue.offers import outdated, update_offers
from tallyport.app.store.alerts import clear_alert, raise_alert
from tallyport.app.store.models import Alert, Listing
from tallyport.app.store.transitions import Work

_RATES_ALERT = "catalogue:rates"


def refresh_listings(work: Work) -> None:
    refresh_offers(work.clock())
    if due := list(Listing.objects.filter(is_crop_due=True).values_list("record", flat=True)):
        crop_flyers(due, work=work)


def refresh_offers(now: datetime) -> None:
    """All but the photos."""
    update_offers(outdated(load_agency(), now=now), now=now)
    _report_missing_rates(now)


def _report_missing_rates(now: datetime) -> None:
    unpriced = Listing.objects.exclude(missing_rate="").values_list("missing_rate", flat=True)
    missing = ", ".join(sorted(set(unpriced)))
    said = Alert.objects.filter(about=_RATES_ALERT, cleared_at=None).first()
    message = (
        f"Some tours are off the website, because their fixed markup needs a rate for {missing}. "
        "Set it under Website."
    )
    if missing and not (said and said.message == message):
        title = "An exchange rate is missing."
        raise_alert(_RATES_ALERT, title=title, message=message, path="/manage/website/", now=now)
    elif said and not missing:
        clear_alert(_RATES_ALERT, now=now)
