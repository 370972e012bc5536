"""Asking for a partner to be erased, and setting the retention period."""

from __future__ import annotations

import structlog

from tallyport.app.actions.managing import require_manager
from tallyport.app.store.models import Erasure, Partner, Retention
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.app.upkeep.erasing.partners import take_down
from tallyport.core.errors import UsageError

log = structlog.get_logger(__name__)

_LONGEST_DAYS = 36_500


def ask_to_erase(partner: Partner, *, typed: str, abandon_copies: bool, work: Work) -> None:
    """From here on it takes no files and shows nothing. `go_on_erasing` does the rest."""
    require_manager(work.access)
    if typed.strip() != partner.slug:
        raise UsageError(f"Nothing was erased. To confirm, type {partner.slug} exactly.")
    with partner_transaction(partner.pk):
        asked = {"asked_by": work.actor, "asked_at": work.clock()}
        Erasure.objects.update_or_create(
            partner=partner, defaults=asked | {"abandons_copies": abandon_copies}
        )
        partner.sources.update(paused_at=work.clock())
        partner.upload_links.all().delete()
        take_down(partner, work=work)


def set_retention(days: int | None, *, work: Work) -> None:
    require_manager(work.access)
    if days is not None and not 1 <= days <= _LONGEST_DAYS:
        raise UsageError(f"The retention period must be from 1 to {_LONGEST_DAYS} days.")
    Retention.objects.update_or_create(pk=1, defaults={"days": days, "applied_on": None})
    log.info("set_retention", days=days, actor=work.actor)
