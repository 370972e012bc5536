"""A home with years of work in it, made by copying what the line stored for the samples."""

from __future__ import annotations

import random
from copy import copy
from datetime import timedelta
from itertools import cycle
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tallyport.app.store.models import (
    Dataset,
    Delivery,
    Document,
    Edition,
    File,
    LoggedEvent,
    Part,
    Partner,
    Record,
    Share,
    Table,
    User,
    Version,
)

_PHASES = {"tours": ["read", "review"], "receivables": ["prepare", "report", "deliver"]}


@transaction.atomic
def crowd(*, cards: int, records: int, clients: int, months: int) -> None:
    dice = random.Random(1)
    partners = [Partner.objects.create(slug=f"partner-{n}") for n in range(clients)]
    owners = [
        User.objects.create(username=f"user-{n}", name=f"User {n}", role="data_team")
        for n in range(12)
    ]
    made = [
        new_card(pack, dice.choice(partners), dice.choice(owners), dice)
        for pack, _ in zip(cycle(_PHASES), range(cards))
    ]
    copy_tours([card for card in made if card.pack == "tours"], records, of=Version.objects.all())
    _copy_tapes([card for card in made if card.pack != "tours"], partners, months)


def new_card(pack: str, partner: Partner, owner: User, dice: random.Random) -> Delivery:
    """One in five is still open."""
    phases, is_open = _PHASES[pack], dice.random() < 0.2
    passed = phases[: dice.randint(1, len(phases))] if is_open else [*phases, ""]
    at = timezone.now() - timedelta(days=dice.uniform(4, 8) if is_open else dice.uniform(8, 365))
    card = Delivery.objects.create(
        partner=partner,
        pack=pack,
        owner=owner,
        state="in_phase" if is_open else "done",
        phase=passed[-1],
        revision=len(passed),
    )
    for number, phase in enumerate(passed, 1):
        state, name = ("in_phase", "enter_phase") if phase else ("done", "finish")
        facts = {"actor": owner.name, "at": at, "seconds": 0, "phase": phase}
        LoggedEvent.objects.create(delivery=card, number=number, name=name, state=state, **facts)
        at += timedelta(hours=dice.uniform(1, 44))
    return card


def _again(row: Any, **changes: Any) -> Any:
    twin = copy(row)
    twin.pk, twin._state.adding = None, True
    for name, value in changes.items():
        setattr(twin, name, value)
    twin.save()
    return twin


def copy_tours(cards: list[Delivery], count: int, *, of: QuerySet[Version]) -> None:
    versions = list(of.select_related("document__first_file"))
    for card, version, _ in zip(cycle(cards), cycle(versions), range(count)):
        file = _again(version.document.first_file, delivery=card)
        document = Document.objects.create(first_file=file, rank=file.pk, digest=file.sha256)
        Part.objects.create(document=document, file=file, position=0)
        File.objects.filter(pk=file.pk).update(document=document)
        record = Record.objects.create(partner=card.partner, pack="tours")
        twin = _again(version, record=record, document=document)
        if twin.state == "published":
            Record.objects.filter(pk=record.pk).update(published=twin)


def _copy_tapes(cards: list[Delivery], partners: list[Partner], months: int) -> None:
    edition = Edition.objects.filter(state="published").latest("id")
    table, latest = edition.shares.get().table, edition.dataset.as_of
    assert latest
    for partner in partners:
        as_of = latest
        for card in [card for card in cards if card.partner == partner][:months]:
            dataset = Dataset.objects.create(
                partner=partner, pack="receivables", as_of=as_of, slot=str(as_of)
            )
            file = _again(table.file, delivery=card)
            summary = table.summary | {"as_of": as_of.isoformat()}
            own: Table = _again(table, file=file, dataset=dataset, summary=summary)
            twin = _again(edition, dataset=dataset, digest=f"{as_of}-{edition.digest[:40]}")
            Share.objects.create(edition=twin, table=own)
            File.objects.filter(pk=file.pk).update(table=own)
            Dataset.objects.filter(pk=dataset.pk).update(published=twin)
            as_of = as_of.replace(day=1) - timedelta(1)
