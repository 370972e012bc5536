"""Making the cards of a plan."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tallyport.adapters.pack_loader import PackSource
from tallyport.app.actions.boards.plan import NEW_PARTNER, Fate, Step
from tallyport.app.actions.cards import create_card
from tallyport.app.actions.managing import require_manager
from tallyport.app.actions.partners import add_partner, partner_called
from tallyport.app.store.models import Comment, Delivery, Partner, User
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.access import Right
from tallyport.core.cards import DONE


def import_cards(steps: Sequence[Step], *, pack: PackSource, work: Work) -> list[Step]:
    """What happened. A card is one transaction, so an import that is cut short can be repeated."""
    require_manager(work.access)
    users = User.objects.filter(disabled_at=None).in_bulk()
    partners = Partner.objects.in_bulk()
    new: dict[str, Partner] = {}
    done = []
    for step in steps:
        if step.fate == Fate.CREATED:
            name = step.entry.partner
            if step.partner == NEW_PARTNER and name not in new:
                new[name] = partner_called(name) or add_partner(name, "", work=work)
            partner = new[name] if step.partner == NEW_PARTNER else partners[int(step.partner)]
            members = (users[pk] for pk in step.owners if pk in users)
            owner = next((u for u in members if u.access.allows(Right.WORK, partner.pk)), None)
            if not _create(step, partner=partner, pack=pack, owner=owner, work=work):
                step = replace(step, fate=Fate.ALREADY_IMPORTED)
        done.append(step)
    return done


def _create(
    step: Step, *, partner: Partner, pack: PackSource, owner: User | None, work: Work
) -> bool:
    entry = step.entry
    if step.column == DONE and entry.finished and entry.finished < work.clock():
        # Or years of old cards would all have been finished today.
        finished = entry.finished
        work = Work(work.actor, clock=lambda: finished, access=work.access)
    with partner_transaction(partner.pk):
        if Delivery.objects.filter(outside_id=entry.outside_id).exists():
            return False
        card = create_card(
            partner=partner,
            pack=pack,
            title=entry.title,
            column=step.column,
            owner=owner,
            outside_id=entry.outside_id,
            work=work,
        )
        Comment.objects.bulk_create(
            Comment(delivery=card, author=work.actor, text=text, at=work.clock())
            for text in entry.comments
        )
    return True
