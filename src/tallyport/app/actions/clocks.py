"""Cards' deadlines, which follow from their events, and telling owners when they slip."""

from __future__ import annotations

from collections import defaultdict
from datetime import datetime

from django.db import transaction
from django.db.models import F, Q, QuerySet

from tallyport.app.store.calendars import Calendars
from tallyport.app.store.models import Delivery, LoggedEvent, Notice, User
from tallyport.app.store.workflows import Workflows
from tallyport.core.access import Role
from tallyport.core.deadlines import Clock, Standing, Stay, is_within_budget, read_clock
from tallyport.core.states import CLOSED, DeliveryState

_BATCH = 500


def reset_clocks(cards: QuerySet[Delivery]) -> None:
    """After a budget or a calendar has changed. Finished cards keep their record."""
    cards.exclude(state__in=CLOSED).update(clock_revision=0)


def refresh_clocks() -> None:
    stale = Delivery.objects.exclude(clock_revision=F("revision")).select_related("partner")
    cards = list(stale)
    if not cards:
        return
    calendars, workflows = Calendars(), Workflows()
    for start in range(0, len(cards), _BATCH):
        batch = cards[start : start + _BATCH]
        stays: dict[int | None, list[Stay]] = defaultdict(list)
        events = LoggedEvent.objects.filter(delivery__in=batch)
        for card_id, at, state, phase in events.values_list("delivery", "at", "state", "phase"):
            stay, own = Stay(at, phase if state == DeliveryState.IN_PHASE else None), stays[card_id]
            # A new owner or title starts no new stay, or a late card would fall due again.
            if not own or own[-1].phase != stay.phase:
                own.append(stay)
        with transaction.atomic():
            for card in batch:
                budgets = {phase.name: phase.hours for phase in workflows.of(card)}
                clock = read_clock(
                    stays[card.pk], budgets=budgets, calendar=calendars.of(card.partner)
                )
                _store(card, clock, stays[card.pk], budgets)


def _store(
    card: Delivery, clock: Clock, stays: list[Stay], budgets: dict[str, float | None]
) -> None:
    columns: dict[str, object] = {"finished_at": None, "due_at": clock.due_at}
    if card.state == DeliveryState.EXPECTED:
        columns["due_at"] = card.expected_by
    elif card.state in CLOSED:
        ran = [at for at, stay in enumerate(stays[:-1]) if stay.phase]
        kept = is_within_budget(clock.spent, budgets)
        columns["finished_at"] = stays[ran[-1] + 1 if ran else -1].since
        columns["standing"] = Standing.ON_TIME if kept else Standing.LATE
    Delivery.objects.filter(pk=card.pk, revision=card.revision).update(
        clock_revision=card.revision,
        opened_at=next((stay.since for stay in stays if stay.phase), stays[0].since),
        spent={phase: round(hours, 3) for phase, hours in clock.spent.items()},
        risk_at=clock.risk_at,
        **columns,
    )


def with_standing(standing: str, now: datetime) -> Q:
    """The cards whose clock is running, or that are expected by a date, and that stand so."""
    late, at_risk = Q(due_at__lt=now), Q(risk_at__lte=now)
    conditions = {Standing.LATE: late, Standing.AT_RISK: at_risk & ~late}
    return Q(due_at__isnull=False) & conditions.get(Standing(standing), ~at_risk & ~late)


def tell_owners(now: datetime) -> None:
    """Once for each change. Admins hear of a card that has no owner."""
    refresh_clocks()
    admins = User.objects.filter(role=Role.ADMIN, disabled_at=None)
    for standing in Standing:
        changed = Delivery.objects.filter(with_standing(standing, now)).exclude(standing=standing)
        for card in changed.select_related("owner"):
            with transaction.atomic():
                is_news = changed.filter(pk=card.pk).update(standing=standing)
                if is_news and standing is not Standing.ON_TIME:
                    told = [card.owner] if card.owner and card.owner.is_active else admins
                    Notice.objects.bulk_create(
                        Notice(user=user, delivery=card, kind=standing, at=now) for user in told
                    )
