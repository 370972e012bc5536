"""Changing a pack's phases, for everyone or for one partner."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Case, F, TextField, Value, When
from django.utils.translation import gettext as _

from tallyport.adapters.pack_loader import PackSource, load_pack
from tallyport.app.actions.clocks import reset_clocks
from tallyport.app.actions.managing import require_manager, require_unchanged
from tallyport.app.store.models import Delivery, LoggedEvent, Partner, Workflow
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.app.store.workflows import Workflows
from tallyport.core.errors import UsageError
from tallyport.core.schema import Phase
from tallyport.core.states import DeliveryState, Event

OCCUPYING = (DeliveryState.IN_PHASE, DeliveryState.WAITING)


@dataclass(frozen=True, slots=True)
class PhaseEdit:
    was: str | None
    """Its name until now; None for a new phase."""
    phase: Phase


def keeps_its_name(name: str, pack: PackSource) -> bool:
    """The line and a pack's own pages move cards by these names."""
    return any(phase.name == name for phase in load_pack(pack).schema.phases)


def set_phases(pack: PackSource, edits: Sequence[PhaseEdit], *, seen: str, work: Work) -> None:
    """`edits` are all the phases, in order. One that is left out is removed."""
    require_manager(work.access)
    cards = Delivery.objects.filter(pack=pack.name)
    with transaction.atomic():
        # Every partner's lock, so that no card enters a phase while it goes away.
        list(Partner.objects.select_for_update().order_by("id"))
        before = Workflows([pack.name]).phases(pack)
        require_unchanged(before, seen=seen)
        _check(edits, before=before, pack=pack)
        names = {edit.was: edit.phase.name for edit in edits if edit.was}
        removed = [phase.name for phase in before if phase.name not in names]
        if cards.filter(state__in=OCCUPYING, phase__in=removed).exists():
            raise UsageError(_("A phase with cards in it cannot be removed. Move them first."))
        # A cancelled card would otherwise be reopened into it.
        cards.filter(phase__in=removed).update(phase="")
        _rename(pack, {old: new for old, new in names.items() if old != new})
        for own in Workflow.objects.filter(pack=pack.name).exclude(partner=None):
            own.phases = [p | {"name": names[p["name"]]} for p in own.phases if p["name"] in names]
            own.save()
        stored = [edit.phase.model_dump() for edit in edits]
        Workflow.objects.update_or_create(pack=pack.name, partner=None, defaults={"phases": stored})
        if [(p.name, p.hours) for p in before] != [(e.phase.name, e.phase.hours) for e in edits]:
            reset_clocks(cards)


def partner_phases(partner: Partner, pack: PackSource) -> dict[str, dict[str, Any]]:
    """For each of the pack's phases, the `hours` and `user` that are this partner's own."""
    row = Workflow.objects.filter(pack=pack.name, partner=partner).first()
    own = {phase.pop("name"): phase for phase in row.phases} if row else {}
    return {p.name: own.get(p.name, {}) for p in Workflows([pack.name]).phases(pack)}


def set_partner_phases(
    partner: Partner,
    pack: PackSource,
    own: Mapping[str, Mapping[str, Any]],
    *,
    seen: str,
    work: Work,
) -> None:
    """`own` is shaped as `partner_phases` gives it. None stands for the pack's value."""
    require_manager(work.access)
    with partner_transaction(partner.pk):
        require_unchanged(partner_phases(partner, pack), seen=seen)
        stored = [
            Phase(name=name, **values).model_dump(
                include={"name", "hours", "user"}, exclude_none=True
            )
            for name, values in own.items()
        ]
        Workflow.objects.update_or_create(
            pack=pack.name, partner=partner, defaults={"phases": stored}
        )
        reset_clocks(partner.deliveries.filter(pack=pack.name))


def _check(edits: Sequence[PhaseEdit], *, before: Sequence[Phase], pack: PackSource) -> None:
    line = [phase.name for phase in before if not phase.after_publishing]
    kinds = [(edit.was, edit.phase.after_publishing) for edit in edits]
    if kinds[: len(line)] != [(name, False) for name in line] or not all(
        after for _was, after in kinds[len(line) :]
    ):
        raise UsageError(_("The phases before publishing cannot be added to, moved or removed."))
    for edit in edits:
        if edit.was and edit.was != edit.phase.name and keeps_its_name(edit.was, pack):
            raise UsageError(_("This phase is built in, and keeps its name."))
    # The states are columns of the board too.
    names = [_as_shown(name) for name in (*DeliveryState, *(edit.phase.name for edit in edits))]
    for name in names:
        if names.count(name) > 1:
            message = _('The board already has a column "%(name)s". Choose another name.')
            raise UsageError(message % {"name": name.capitalize()})


def _as_shown(name: str) -> str:
    return name.replace("_", " ").lstrip("@").casefold()


def _rename(pack: PackSource, names: Mapping[str, str]) -> None:
    """In the history too, from which clocks are read. All at once, since two may swap names."""
    if not names:
        return

    def renamed(column: str) -> Case:
        cases = (When(**{column: old}, then=Value(new)) for old, new in names.items())
        return Case(*cases, default=F(column), output_field=TextField())

    cards = Delivery.objects.filter(pack=pack.name)
    cards.filter(phase__in=names).update(phase=renamed("phase"))
    events = LoggedEvent.objects.filter(delivery__pack=pack.name, phase__in=names)
    events.filter(name=Event.ENTER_PHASE).update(reason=renamed("reason"))
    events.update(phase=renamed("phase"))
    timed = list(cards.filter(spent__has_any_keys=list(names)).only("spent"))
    for card in timed:
        card.spent = {names.get(name, name): hours for name, hours in card.spent.items()}
    Delivery.objects.bulk_update(timed, ["spent"], batch_size=500)
