"""A person's word that a published record with no last day still holds."""

from __future__ import annotations

from tallyport.app.actions.review import require_unchanged
from tallyport.app.store.confirming import confirmation_period
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Record, Version
from tallyport.app.store.transitions import Work, note, partner_transaction
from tallyport.core.access import Right
from tallyport.core.problems import RefusedError

CONFIRM = "confirm"


def confirm(version: Version, *, reason: str = "", revision: int | None = None, work: Work) -> None:
    work.access.require(Right.REVIEW, version.record.partner_id)
    with partner_transaction(version.record.partner_id):
        require_unchanged(version, revision)
        now = work.clock()
        period = confirmation_period(version.record.partner, pack_of(version.document.first_file))
        undated = Record.objects.filter(published=version, confirmed_at__isnull=False)
        if not undated.update(confirmed_at=now, confirm_by=now + period if period else None):
            message = "Only what is published and has no dates can be confirmed."
            raise RefusedError("not_open", message)
        note(version, CONFIRM, work=work, reason=reason)
