"""What a person has been told."""

from __future__ import annotations

from django.http import HttpResponse
from django.shortcuts import render

from tallyport.app.actions.card_notes import mark_seen
from tallyport.app.web.pages import Request, page, visible
from tallyport.core.access import Right

_SHOWN = 100


@page(Right.SEE)
def notices(request: Request) -> HttpResponse:
    own = request.user.notices.select_related("delivery__partner")
    shown = list(visible(request, own, "delivery__partner")[:_SHOWN])
    mark_seen(request.user, up_to=shown[0].pk if shown else 0, work=request.work)
    return render(request, "board/notices.html", {"notices": shown})


@page(Right.SEE)
def alert_ribbon(request: Request) -> HttpResponse:
    """For a board that is left open."""
    return render(request, "board/alert_ribbon.html")
