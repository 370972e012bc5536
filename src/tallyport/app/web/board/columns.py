"""The board, and the same cards as a list."""

from __future__ import annotations

import hashlib
from typing import Any

from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from tallyport.app.reports.board import Filters, columns_of, faces_of, with_fronts
from tallyport.app.reports.choices import card_workers, partners_by_title
from tallyport.app.web.board.scope import Scope, filters_of, scope_of
from tallyport.app.web.pages import Request, is_partial, page
from tallyport.core.access import Right
from tallyport.core.deadlines import Standing
from tallyport.core.states import DeliveryState

_ROWS_A_PAGE = 50


@page(Right.SEE)
def board(request: Request) -> HttpResponse:
    scope = scope_of(request)
    if not is_partial(request):
        return render_board(request, scope)
    columns, mark = _columns(request, scope)
    # The page asks every few seconds, and mostly nothing has changed.
    if request.headers.get("X-Board-Mark") == mark:
        return HttpResponse(status=204)
    return HttpResponse(columns, headers={"X-Board-Mark": mark})


def render_board(request: Request, scope: Scope, **opened: Any) -> HttpResponse:
    columns, mark = _columns(request, scope)
    context = {**_toolbar(request, scope), "columns_html": columns, "mark": mark, **opened}
    return render(request, "board/board.html", context)


@page(Right.SEE)
def card_list(request: Request) -> HttpResponse:
    scope, now = scope_of(request), request.work.clock()
    cards = with_fronts(filters_of(request).apply(scope.cards, now=now))
    by_urgency = cards.order_by(F("due_at").asc(nulls_last=True), "-id")
    shown = Paginator(by_urgency, _ROWS_A_PAGE).get_page(request.GET.get("page"))
    faces = faces_of(list(shown), phases=scope.phases, now=now)
    return render(
        request, "board/list.html", {**_toolbar(request, scope), "page": shown, "faces": faces}
    )


def _columns(request: Request, scope: Scope) -> tuple[str, str]:
    now, filters = request.work.clock(), filters_of(request)
    columns = columns_of(filters.apply(scope.cards, now=now), phases=scope.phases, now=now)
    context = {
        "columns": columns,
        "scope": scope,
        "is_empty": not any(column.count for column in columns),
        "is_filtered": filters != Filters(),
    }
    html = render_to_string("board/columns.html", context, request)
    return html, hashlib.sha256(html.encode()).hexdigest()[:16]


def _toolbar(request: Request, scope: Scope) -> dict[str, Any]:
    filters = filters_of(request)
    return {
        "scope": scope,
        "filters": filters,
        "partners": partners_by_title(request.access),
        "people": card_workers(),
        "standings": [*Standing, DeliveryState.WAITING],
    }
