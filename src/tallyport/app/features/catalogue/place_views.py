"""Place names that a person is asked about once, and the answers given."""

from __future__ import annotations

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tallyport.app.actions.place_names import forget_alias, place_called, set_alias
from tallyport.app.reports.places import name_question, open_names, partners_asking
from tallyport.app.store.models import Partner, PlaceAlias
from tallyport.app.web.pages import Request, get_visible, page
from tallyport.app.wording.formats import current_locale
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.ports import Place

_QUESTIONS_A_PAGE, _ALIASES_A_PAGE = 20, 50


@page(Right.REVIEW)
def places(request: Request) -> HttpResponse:
    asked = Paginator(open_names(request.access), _QUESTIONS_A_PAGE).get_page(
        request.GET.get("page")
    )
    questions = [name_question(key, request.access) for key in asked]
    aliases = PlaceAlias.objects.select_related("partner").order_by("-at", "-id")
    if request.access.partners is not None:
        aliases = aliases.filter(Q(partner=None) | Q(partner__in=request.access.partners))
    answered = Paginator(aliases, _ALIASES_A_PAGE).get_page(request.GET.get("answered"))
    shown = {
        "asked": asked,
        "questions": [(one, [(_token(p), _words(p)) for p in one.choices]) for one in questions],
        "answered": answered,
        "aliases": [(one, _words(Place(**one.place)) if one.place else None) for one in answered],
        "is_limited": request.access.partners is not None,
    }
    return render(request, "catalogue/places.html", shown)


@page(Right.REVIEW, "POST")
def answer(request: Request) -> HttpResponse:
    """Someone who is limited to some partners answers only for those."""
    question = name_question(request.POST.get("name", ""), request.access)
    if not question.records:
        raise UsageError(_("That name has been answered already."))
    offered: dict[str, Place | None] = {_token(place): place for place in question.choices}
    offered["none"] = None
    if (choice := request.POST.get("choice")) in offered:
        place = offered[choice]
    elif typed := request.POST.get("other", "").strip():
        place = place_called(typed, question.context)
    else:
        raise UsageError(_("Choose a place, or type its usual name."))
    partners: list[Partner | None] = [None]
    if request.access.partners is not None:
        partners = [*partners_asking(question.name, request.access)]
    files = [
        file
        for partner in partners
        for file in set_alias(question.name, place, partner=partner, work=request.work)
    ]
    return _saved(request, len(files))


@page(Right.REVIEW, "POST")
def undo(request: Request) -> HttpResponse:
    name, partner = request.POST.get("name", ""), None
    if slug := request.POST.get("of"):
        partner = get_visible(request, Partner.objects.all(), "pk", slug=slug)
    elif not name:
        return redirect("places")
    return _saved(request, len(forget_alias(name, partner=partner, work=request.work)))


def _saved(request: Request, files: int) -> HttpResponse:
    message = ngettext(
        "Saved. %(count)s file is being read again.",
        "Saved. %(count)s files are being read again.",
        files,
    )
    messages.success(request, message % {"count": files} if files else _("Saved."))
    return redirect("places")


def _token(place: Place) -> str:
    return f"{place.country} {place.lat} {place.lon}"


def _words(place: Place) -> tuple[str, str]:
    """Its name, and where it lies."""
    country = current_locale().territories.get(place.country or "", "")
    if place.kind == "country":
        return country or place.name, ""
    if place.lat is None and country:
        return _("Another place"), country
    region = place.region if place.region != place.name else None
    return place.name, ", ".join(filter(None, (region, country)))
