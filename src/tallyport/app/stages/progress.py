"""Keeping files in step with their versions, and deliveries with their files."""

from __future__ import annotations

from typing import Any

from tallyport.app.stages.cards import put_card
from tallyport.app.store.lookups import latest_versions
from tallyport.app.store.models import Delivery, File
from tallyport.app.store.transitions import Work, move, partner_transaction
from tallyport.app.store.workflows import Workflows
from tallyport.core.cards import column_by_files, column_of
from tallyport.core.plain import Json
from tallyport.core.states import (
    FILES,
    FINISHED,
    IN_PROGRESS,
    DeliveryState,
    Event,
    FileState,
    file_event_for,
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
    phases, now_in = (
        Workflows([delivery.pack]).of(delivery),
        column_of(delivery.state, delivery.phase),
    )
    column = column_by_files(states, phases=phases, now_in=now_in)
    if delivery.state == DeliveryState.WAITING:
        # The partner has answered when a new file has come, or when nothing is left to ask.
        moves = FileState.RECEIVED in states or (
            column != now_in and IN_PROGRESS.isdisjoint(states)
        )
    else:
        moves = column != now_in
    if moves:
        put_card(delivery, column, phases=phases, work=work)
