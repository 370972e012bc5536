"""What time alone does to published records."""

from __future__ import annotations

from tallyport.app.stages.publish import expire
from tallyport.app.store.models import Record, Version
from tallyport.app.store.office_day import office_day
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.states import VersionState

_A_TRANSACTION = 100


def age_records(work: Work) -> None:
    """Expire those whose last day has passed. Reconfirmation falls due with no write."""
    past = Record.objects.filter(last_day__lt=office_day(work.clock()))
    for partner_id in set(past.values_list("partner", flat=True)):
        ids = list(past.filter(partner=partner_id).values_list("id", flat=True))
        for start in range(0, len(ids), _A_TRANSACTION):
            with partner_transaction(partner_id):
                still_past = past.filter(pk__in=ids[start : start + _A_TRANSACTION])
                versions = Version.objects.filter(pk__in=still_past.values("published"))
                for version in versions.only("record", "state", "revision"):
                    if version.state == VersionState.PUBLISHED:
                        expire(version, work=work)
