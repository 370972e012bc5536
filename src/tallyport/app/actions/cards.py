"""What people do with cards."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any

from django.db.models import F, Max, Min

from tallyport.adapters.pack_loader import PackSource
from tallyport.app.stages.cards import ASSIGNED, put_card
from tallyport.app.store.models import Dataset, Delivery, Notice, Partner, User
from tallyport.app.store.transitions import Work, begin, move, note, partner_transaction
from tallyport.app.store.workflows import Workflows
from tallyport.core.access import Right
from tallyport.core.cards import DONE, EXPECTED, column_of, reachable
from tallyport.core.errors import TransitionError, UsageError
from tallyport.core.printable import one_line
from tallyport.core.problems import RefusedError
from tallyport.core.states import DeliveryState, Event, FileState

RANK = F("position") + F("id")
"""A card's place in its column. Until it is dragged, that is its age."""


def create_card(
    *,
    partner: Partner,
    pack: PackSource,
    title: str = "",
    as_of: date | None = None,
    column: str = EXPECTED,
    owner: User | None = None,
    expected_by: datetime | None = None,
    outside_id: str = "",
    work: Work,
) -> Delivery:
    """`column` is a phase's name, or EXPECTED or DONE of `core.cards`."""
    work.access.require(Right.WORK, partner.pk)
    _check_owner(owner, partner.pk)
    card = Delivery(
        state=DeliveryState.EXPECTED,
        partner=partner,
        pack=pack.name,
        pack_text=pack.text,
        title=one_line(title).strip()[:300],
        as_of=as_of,
        owner=owner,
        expected_by=expected_by,
        outside_id=outside_id,
    )
    with partner_transaction(partner.pk):
        begin(card, Event.RECEIVE, work=work)
        if column != EXPECTED:
            _put(card, column, work=work)
            if owner and card.owner != owner:
                note(card, "assign", work=work, reason=owner.name, owner=owner)
    return card


def move_card(
    card: Delivery, column: str, *, seen_in: str, after: Delivery | None = None, work: Work
) -> None:
    """Put it under `after`, or on top. `seen_in` is the column where the person saw it."""
    with _changing(card, work):
        now_in = column_of(card.state, card.phase)
        if now_in != column:
            if now_in != seen_in:
                raise TransitionError("Someone else has just moved this card. Look at it again.")
            _put(card, column, work=work)
        Delivery.objects.filter(pk=card.pk).update(position=_rank_under(after, card) - card.pk)


def advance_cards(dataset: Dataset, *, leaving: str, work: Work) -> None:
    """Its cards go past that phase, unless they also hold a later date."""
    cards = Delivery.objects.filter(files__table__dataset=dataset, state=DeliveryState.IN_PHASE)
    for card in cards.distinct():
        with _changing(card, work):
            phases = Workflows([card.pack]).of(card)
            later = [*(phase.name for phase in phases if phase.after_publishing), DONE]
            last = card.files.aggregate(last=Max("table__dataset__as_of"))["last"]
            is_due = leaving in later and card.phase in later[: later.index(leaving) + 1]
            if is_due and last == dataset.as_of:
                put_card(card, later[later.index(leaving) + 1], phases=phases, work=work)


def wait_for_partner(card: Delivery, *, reason: str, work: Work) -> None:
    with _changing(card, work):
        if card.state != DeliveryState.WAITING:
            move(card, Event.WAIT, work=work, reason=one_line(reason).strip())


def resume(card: Delivery, *, work: Work) -> None:
    """After waiting, or after it was cancelled."""
    with _changing(card, work):
        if card.state in (DeliveryState.WAITING, DeliveryState.CANCELLED):
            phases = Workflows([card.pack]).of(card)
            put_card(card, card.phase or phases[0].name, phases=phases, work=work)


def cancel(card: Delivery, *, work: Work) -> None:
    with _changing(card, work):
        if card.state != DeliveryState.CANCELLED:
            _require_settled(card, DONE)
            move(card, Event.CANCEL, work=work)


def assign(card: Delivery, owner: User | None, *, work: Work) -> None:
    _check_owner(owner, card.partner_id)
    with _changing(card, work):
        if owner != card.owner:
            note(card, "assign", work=work, reason=owner.name if owner else "", owner=owner)
            if owner and owner.name != work.actor:
                Notice.objects.create(user=owner, delivery=card, kind=ASSIGNED, at=work.clock())


def rename(card: Delivery, title: str, *, work: Work) -> None:
    with _changing(card, work):
        if (title := one_line(title).strip()[:300]) != card.title:
            note(card, "rename", work=work, reason=title, title=title)


@contextmanager
def _changing(card: Delivery, work: Work) -> Iterator[None]:
    work.access.require(Right.WORK, card.partner_id)
    with partner_transaction(card.partner_id):
        card.refresh_from_db()
        yield


def _put(card: Delivery, column: str, *, work: Work) -> None:
    _require_settled(card, column)
    put_card(card, column, phases=Workflows([card.pack]).of(card), work=work)


def _require_settled(card: Delivery, column: str) -> None:
    states = set(card.files.values_list("state", flat=True))
    targets = reachable(states, phases=Workflows([card.pack]).of(card), now_in="")
    if FileState.NEEDS_REVIEW in states:
        raise RefusedError(
            "held", "This card has files to review. It moves on when they are decided."
        )
    if not targets:
        raise RefusedError("moving", "This card's files are being read. It moves on by itself.")
    if column not in targets:
        raise UsageError("A card cannot be put there.")


def _check_owner(owner: User | None, partner_id: int) -> None:
    if owner and not (owner.is_active and owner.access.allows(Right.WORK, partner_id)):
        raise UsageError("That person cannot work on this partner's cards.")


def _rank_under(above: Delivery | None, card: Delivery) -> float:
    others = Delivery.objects.filter(pack=card.pack).exclude(pk=card.pk).annotate(rank=RANK)
    if above is None:
        top: Any = others.aggregate(top=Min("rank"))["top"]
        return float(top or 0) - 1
    upper = above.position + above.pk
    lower = others.filter(rank__gt=upper).aggregate(next=Min("rank"))["next"]
    return float((upper + (lower or upper + 1)) / 2)
