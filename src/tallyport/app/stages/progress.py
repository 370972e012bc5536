"""Keeping files in step with their versions, and deliveries with their files."""

from __future__ import annotations

from typing import Any

from tallyport.adapters.pack_loader import PackSource, load_pack
from tallyport.app.store.lookups import latest_versions
from tallyport.app.store.models import Delivery, File
from tallyport.app.store.transitions import Work, move, partner_transaction
from tallyport.core.plain import Json
from tallyport.core.states import (
    FILES,
    FINISHED,
    DeliveryState,
    Event,
    FileState,
    file_event_for,
    phase_for,
)

FOLLOWS_VERSIONS = FINISHED | {FileState.NORMALIZED, FileState.VALIDATED}


def move_file(file: File, event: Event, *, work: Work, reason: str = "", **changes: Any) -> None:
    with partner_transaction(file.delivery.partner_id):
        move(file, event, work=work, reason=reason, **changes)
        update_delivery(file.delivery_id, work=work)


def file_problem(code: str, message: str) -> Json:
    return {"code": code, "field": None, "message": message}


def stop_file(file: File, event: Event, *, code: str, message: str, work: Work) -> None:
    move_file(file, event, work=work, reason=message, problem=file_problem(code, message))


def event_for(document_id: int) -> Event:
    versions = latest_versions().filter(document=document_id)
    return file_event_for(set(versions.values_list("state", flat=True)))


def update_files(document_id: int | None, *, work: Work) -> None:
    if document_id is None:
        return
    event = event_for(document_id)
    for file in File.objects.filter(document=document_id, state__in=FOLLOWS_VERSIONS):
        if FILES.after(file.state, event) != file.state:
            move_file(file, event, work=work)


def update_delivery(delivery_id: int, *, work: Work) -> None:
    delivery = Delivery.objects.get(pk=delivery_id)
    states = set(delivery.files.values_list("state", flat=True).distinct())
    schema = load_pack(PackSource(delivery.pack, delivery.pack_text)).schema
    phase = phase_for(states, phases=[phase.name for phase in schema.phases])
    if phase is None and delivery.state == DeliveryState.EXPECTED:
        # Every file was refused on arrival: it is done as soon as it has begun.
        move(delivery, Event.ENTER_PHASE, work=work, phase=schema.phases[0].name)
    if phase is None and delivery.state == DeliveryState.IN_PHASE:
        move(delivery, Event.FINISH, work=work, phase="")
    elif phase is not None and phase != delivery.phase:
        move(delivery, Event.ENTER_PHASE, work=work, reason=phase, phase=phase)
