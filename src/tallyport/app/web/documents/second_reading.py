"""What the models had to do with a document, and asking them about it."""

from __future__ import annotations

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from tallyport.app.actions import ask_model
from tallyport.app.store.models import Consultation, File, ModelCall
from tallyport.app.web.pages import Request, get_visible, page
from tallyport.core.access import Right
from tallyport.core.states import ASKED_AHEAD, ConsultationState


@page(Right.REVIEW, "POST")
def ask(request: Request, file_id: int) -> HttpResponse:
    file = get_visible(request, File.objects.all(), "delivery__partner", pk=file_id)
    ask_model.ask_model(file, work=request.work)
    return redirect("review_file", file_id)


def second_reading(file: File, *, is_open: bool) -> dict[str, Any]:
    """For `documents/second_reading.html`."""
    shown = Consultation.objects.defer("drafts").exclude(state__in=ASKED_AHEAD)
    consultation = shown.filter(pk=file.consultation_id).first() if file.consultation_id else None
    # The same question would get the same answer from the cache.
    is_answered = consultation and consultation.state == ConsultationState.ANSWERED
    return {
        "consultation": consultation,
        "called_about": _called_about(consultation) if consultation else [],
        "is_open": is_open,
        "may_ask": is_open and not is_answered and ask_model.may_ask(file),
    }


def _called_about(consultation: Consultation) -> list[File]:
    """Each page image may have calls of its own, and a copy of a known file has none."""
    pages = File.objects.only("name").filter(pk__in=consultation.pages).order_by("id")
    return [page for page in pages if ModelCall.objects.filter(subject=page.ref).exists()]
