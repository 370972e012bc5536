"""Putting a card in a column, with the owner and checklist that go with it."""

from __future__ import annotations

from collections.abc import Sequence

from tallyport.app.store.models import Delivery, Notice, Task, User
from tallyport.app.store.transitions import Work, move
from tallyport.core.access import Right
from tallyport.core.cards import DONE
from tallyport.core.schema import Phase
from tallyport.core.states import DeliveryState, Event

ASSIGNED = "assigned"


def put_card(card: Delivery, column: str, *, phases: Sequence[Phase], work: Work) -> None:
    """Call it within the partner's transaction."""
    if column == DONE:
        if card.state != DeliveryState.IN_PHASE:
            # Nothing was done to it, but it is done as soon as it has begun.
            move(card, Event.ENTER_PHASE, work=work, phase=card.phase or phases[0].name)
        move(card, Event.FINISH, work=work, phase="")
        return
    by_name = {phase.name: phase for phase in phases}
    phase, before = by_name[column], by_name.get(card.phase)
    owner = card.owner if phase is before else _owner_for(card, phase, before)
    if owner and owner != card.owner and owner.name != work.actor:
        Notice.objects.create(user=owner, delivery=card, kind=ASSIGNED, at=work.clock())
    move(card, Event.ENTER_PHASE, work=work, reason=column, phase=column, owner=owner)
    tasks = [Task(delivery=card, text=text) for text in phase.checklist]
    Task.objects.bulk_create(tasks, ignore_conflicts=True)


def _owner_for(card: Delivery, phase: Phase, before: Phase | None) -> User | None:
    named = User.objects.filter(pk=phase.user, disabled_at=None).first() if phase.user else None
    if named and named.access.allows(Right.WORK, card.partner_id):
        return named
    # With another team, it waits for one of them to take it.
    return card.owner if before is None or before.owner == phase.owner else None
