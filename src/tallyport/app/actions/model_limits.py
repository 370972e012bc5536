"""What people decide about models: how much may be spent, on whose files, and what is kept."""

from __future__ import annotations

from decimal import Decimal

import structlog
from django.db import transaction
from django.utils.translation import gettext as _

from tallyport.app.actions.managing import require_manager, require_unchanged
from tallyport.app.models.notices import CAP, version_notices
from tallyport.app.models.policy import Policy
from tallyport.app.store.alerts import clear_alert
from tallyport.app.store.models import ModelBudget, ModelCall, Partner
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.access import ForbiddenError, Right
from tallyport.core.errors import UsageError

log = structlog.get_logger(__name__)
_MOST = 1_000_000


def set_budget(
    *,
    daily_cap: Decimal | None = None,
    assumed_price: Decimal | None = None,
    seen: str | None = None,
    work: Work,
) -> None:
    """What is None stays as it is."""
    require_manager(work.access)
    for amount in (daily_cap, assumed_price):
        if amount is not None and not _is_dollars(amount):
            raise UsageError(_("Give US dollars from 0 to 1000000, with at most two decimals."))
    with transaction.atomic():
        budget = ModelBudget.objects.select_for_update().get_or_create(pk=1)[0]
        before = budget.as_shown
        if seen is not None:
            require_unchanged(before, seen=seen)
        budget.daily_cap = budget.daily_cap if daily_cap is None else daily_cap
        budget.assumed_price = budget.assumed_price if assumed_price is None else assumed_price
        budget.save()
        if budget.as_shown != before:
            clear_alert(CAP, now=work.clock())
    log.info("set_budget", **budget.as_shown, actor=work.actor)


def set_policy(partner: Partner, policy: Policy, *, seen: str | None = None, work: Work) -> None:
    require_manager(work.access)
    with partner_transaction(partner.pk):
        stored = Partner.objects.filter(pk=partner.pk)
        if seen is not None:
            require_unchanged(stored.get().model_policy, seen=seen)
        stored.update(model_policy=policy)
    partner.model_policy = policy
    log.info("set_policy", partner=partner.slug, policy=str(policy), actor=work.actor)


def set_policy_by_slug(slug: str, policy: Policy, *, work: Work) -> bool:
    """Whether the partner had to be added: `never` can be in force before its first file."""
    with transaction.atomic():
        partner, is_new = Partner.objects.get_or_create(slug=slug)
        set_policy(partner, policy, work=work)
    return is_new


def dismiss_versions(*, work: Work) -> int:
    require_manager(work.access)
    return version_notices().update(cleared_at=work.clock())


def forget_answer(call: ModelCall, *, work: Work) -> None:
    """The log keeps the call, but the next to ask the same question reaches the model."""
    work.access.require(Right.REVIEW, call.partner_id)
    if call.partner_id is None and work.access.partners is not None:
        raise ForbiddenError(Right.REVIEW)
    if call.key:
        ModelCall.objects.filter(key=call.key).update(key="")
    log.info("forget_answer", call=call.ref, actor=work.actor)


def _is_dollars(amount: Decimal) -> bool:
    return amount.is_finite() and 0 <= amount <= _MOST and amount == round(amount, 2)
