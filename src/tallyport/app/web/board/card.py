"""One card: opening it, making it and changing it."""

from __future__ import annotations

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from tallyport.adapters.pack_loader import PackSource, load_pack
from tallyport.app.actions import card_notes, cards
from tallyport.app.actions.clocks import refresh_clocks
from tallyport.app.reports.board import faces_of
from tallyport.app.reports.card import file_rows, history, hours_by_phase
from tallyport.app.reports.choices import card_workers
from tallyport.app.stages.line import Stage
from tallyport.app.store.calendars import Calendars
from tallyport.app.store.models import Delivery, Partner, User
from tallyport.app.store.packs import known_pack
from tallyport.app.store.workflows import Workflows
from tallyport.app.web.board.columns import render_board
from tallyport.app.web.board.scope import scope_of
from tallyport.app.web.inputs import whole_number
from tallyport.app.web.pages import Request, get_visible, is_partial, page
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.schema import Schema
from tallyport.core.states import DELIVERIES, DeliveryState, Event
from tallyport.core.typed_input import parse_date


def card_of(request: Request, card_id: int) -> Delivery:
    return get_visible(request, Delivery.objects.select_related("partner", "owner"), pk=card_id)


def right_to_original(schema: Schema) -> Right:
    """Nothing can be masked in a file as it was sent."""
    return Right.SEE_PERSONAL if schema.personal else Right.SEE


@page(Right.SEE)
def show(request: Request, card_id: int) -> HttpResponse:
    if is_partial(request):
        return opened(request, card_id)
    inside = _inside(request, card_id)
    return render_board(request, scope_of(request, pack=inside["card"].pack), **inside)


def opened(request: Request, card_id: int) -> HttpResponse:
    if not is_partial(request):
        return redirect("card", card_id)
    return render(request, "board/card.html", _inside(request, card_id))


@page(Right.WORK, "POST")
def new_card(request: Request) -> HttpResponse:
    sent = request.POST
    partner = get_visible(
        request, Partner.objects.all(), "pk", pk=whole_number(sent.get("partner"))
    )
    day = parse_date(sent["expected_by"], where="Expected by") if sent.get("expected_by") else None
    card = cards.create_card(
        partner=partner,
        pack=known_pack(sent.get("pack", "")),
        title=sent.get("title", ""),
        owner=request.user,
        expected_by=Calendars().of(partner).end_of(day) if day else None,
        work=request.work,
    )
    return redirect("card", card.pk)


@page(Right.WORK, "POST")
def change(request: Request, card_id: int) -> HttpResponse:
    card, sent, work = card_of(request, card_id), request.POST, request.work
    text, number = sent.get("text", ""), whole_number(sent.get("id"))
    match sent.get("do"):
        case "move":
            above = card_of(request, number) if number else None
            column, seen_in = sent.get("column", ""), sent.get("seen_in", "")
            cards.move_card(card, column, seen_in=seen_in, after=above, work=work)
        case "assign":
            cards.assign(card, get_object_or_404(User, pk=number) if number else None, work=work)
        case "rename":
            cards.rename(card, text, work=work)
        case "wait":
            cards.wait_for_partner(card, reason=text, work=work)
        case "resume":
            cards.resume(card, work=work)
        case "cancel":
            cards.cancel(card, work=work)
        case "comment":
            card_notes.comment(card, text, work=work)
        case "add_task":
            card_notes.add_task(card, text, work=work)
        case "tick_task":
            card_notes.tick_task(card, number or 0, done="done" in sent, work=work)
        case "remove_task":
            card_notes.remove_task(card, number or 0, work=work)
        case _:
            raise UsageError("That cannot be done with a card.")
    return opened(request, card_id)


def _inside(request: Request, card_id: int) -> dict[str, Any]:
    refresh_clocks()
    card, now = card_of(request, card_id), request.work.clock()
    phases = Workflows([card.pack]).of(card)
    (face,) = faces_of([card], phases=phases, now=now)
    schema = load_pack(PackSource(card.pack, card.pack_text)).schema
    events = DELIVERIES.events(card.state)
    return {
        "card": card,
        "face": face,
        "files": file_rows(card),
        "may_download": request.access.allows(right_to_original(schema)),
        "is_keyed": bool(schema.key),
        "outputs": [f"board/outputs/{card.pack}.html", "board/outputs.html"],
        "stages": [*Stage, "schedule"],
        "history": history(card),
        "hours": hours_by_phase(card, phases, now=now),
        "owners": card_workers(card.partner_id),
        "can_wait": Event.WAIT in events and not face.moving,
        "can_cancel": Event.CANCEL in events and bool(face.targets),
        "can_resume": card.state in (DeliveryState.WAITING, DeliveryState.CANCELLED),
    }
