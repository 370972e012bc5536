"""What has been learnt of each partner's documents, and how often it has been found wrong."""

from __future__ import annotations

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tallyport.app.actions.lessons import undo_lesson
from tallyport.app.reports.lessons import design_row, error_rates, lesson_row, lessons
from tallyport.app.stages.lessons.noting import STANDING
from tallyport.app.store.layouts import DOCUMENTS, latest_layouts
from tallyport.app.store.models import Layout, Lesson, Partner, Record, Version
from tallyport.app.web.inputs import required_number
from tallyport.app.web.pages import Request, get_visible, page, visible
from tallyport.core.access import Right
from tallyport.core.states import VersionState

_A_PAGE = 25
_FOLLOWED = "followed_lesson"
_MOST_ASKS = 60
"""With no worker running, a page must not ask for ever."""


def follow(request: Request, lesson: Lesson | None) -> None:
    """Have the next page say what comes of it."""
    request.session[_FOLLOWED] = lesson and lesson.pk


def followed(request: Request) -> int | None:
    lesson_id: int | None = request.session.pop(_FOLLOWED, None)
    return lesson_id


@page(Right.REVIEW)
def partners(request: Request) -> HttpResponse:
    with_records = Partner.objects.filter(Exists(Record.objects.filter(partner=OuterRef("pk"))))
    own = visible(request, with_records, "pk").order_by("slug")
    sheet = Paginator(own, _A_PAGE).get_page(request.GET.get("page"))
    rows = [
        (partner, rate, len(latest_layouts(partner.pk, rate["pack"], reads=DOCUMENTS)))
        for partner in sheet
        for rate in error_rates(partner)
    ]
    return render(request, "lessons/partners.html", {"rows": rows, "sheet": sheet})


@page(Right.REVIEW)
def partner(request: Request, partner_id: int) -> HttpResponse:
    partner = get_visible(request, Partner.objects.all(), "pk", pk=partner_id)
    rates, own = error_rates(partner), lessons().filter(partner=partner).reverse()
    sheet = Paginator(own, _A_PAGE).get_page(request.GET.get("page"))
    standing = (latest_layouts(partner.pk, rate["pack"], reads=DOCUMENTS) for rate in rates)
    context = {
        "partner": partner,
        "rates": rates,
        "layouts": [_layout(layout) for of_pack in standing for layout in of_pack],
        "sheet": sheet,
        "lessons": [_lesson(lesson, with_changes=True) for lesson in sheet],
        "followed": followed(request),
    }
    return render(request, "lessons/partner.html", context)


@page(Right.REVIEW)
def outcome(request: Request, lesson_id: int) -> HttpResponse:
    """A part of a page, which asks again until the lesson and its files have settled."""
    row = _lesson(get_visible(request, lessons(), pk=lesson_id))
    asked = required_number(request.GET.get("asked", "0"))
    again = asked + 1 if not row["is_settled"] and asked < _MOST_ASKS else 0
    shown = required_number(request.GET.get("shown", "0"))
    outdated = Version.objects.filter(
        pk=shown, record__partner=row["lesson"].partner_id, state=VersionState.SUPERSEDED
    )
    read_again = outdated.values_list("record", flat=True).first()
    context = {"row": row, "again": again, "shown": shown, "read_again": read_again}
    return render(request, "lessons/outcome.html", context)


@page(Right.REVIEW, "POST")
def undo(request: Request, lesson_id: int) -> HttpResponse:
    lesson = get_visible(request, lessons(), pk=lesson_id)
    undo_lesson(lesson, work=request.work)
    follow(request, lesson)
    messages.success(request, _("Saved."))
    return redirect("partner_layouts", lesson.partner_id)


def _layout(layout: Layout) -> dict[str, Any]:
    row = design_row(layout)
    examples = lessons().filter(pk__in=list(map(Lesson.id_in, row["taught_by"])))
    return row | {"layout": layout, "examples": examples}


def _lesson(lesson: Lesson, *, with_changes: bool = False) -> dict[str, Any]:
    changes = design_row(lesson.layout) if with_changes and lesson.layout else None
    extra = {"lesson": lesson, "changes": changes, "may_undo": lesson.state in STANDING}
    return lesson_row(lesson) | extra
