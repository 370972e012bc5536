"""Where each partner's files are fetched from."""

from __future__ import annotations

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tallyport.adapters.sources import SOURCES
from tallyport.app.actions.fetch import accept_shorter_listing, ask_for_fetch
from tallyport.app.reports.choices import partners_by_title
from tallyport.app.reports.connections import all_sources, statuses
from tallyport.app.store.models import Delivery, Partner, Source, SourceItem
from tallyport.app.store.packs import known_packs
from tallyport.app.web.inputs import whole_number
from tallyport.app.web.manage.connections import edit, path_of, press
from tallyport.app.web.manage.schedules import ScheduleForm
from tallyport.app.web.manage.shared import managing, saved, sent, succeeds
from tallyport.app.web.pages import Request
from tallyport.core.problems import RefusedError

_A_PAGE = 100
_MISSING_SHOWN = 10


@managing()
def overview(request: Request) -> HttpResponse:
    if chosen := whole_number(request.GET.get("partner")):
        return redirect("manage_sources", partner_id=chosen)
    in_use_first = F("paused_at").asc(nulls_first=True)
    rows = all_sources().order_by(in_use_first, "-failures", "-missing", "partner__slug", "id")
    sheet = Paginator(rows, _A_PAGE).get_page(request.GET.get("page"))
    facts = {
        "statuses": statuses(sheet),
        "sheet": sheet,
        "partners": partners_by_title(request.access),
    }
    return render(request, "manage/sources.html", facts)


@managing("GET", "POST")
def of_partner(request: Request, partner_id: int) -> HttpResponse:
    partner = get_object_or_404(Partner, pk=partner_id)
    form = ScheduleForm(sent(request), partner)
    if succeeds(form, lambda: form.save(work=request.work)):
        return saved(request)
    facts = {
        "partner": partner,
        "packs": known_packs(),
        "tab": "sources",
        "statuses": statuses(all_sources().filter(partner=partner)),
        "kinds": SOURCES.extras,
        "form": form,
        "runs": form.runs(after=request.work.clock()),
    }
    return render(request, "manage/partner_sources.html", facts)


@managing("GET", "POST")
def new_source(request: Request, partner_id: int) -> HttpResponse:
    partner = get_object_or_404(Partner, pk=partner_id)
    if (kind := request.GET.get("kind", "")) not in SOURCES.extras:
        return redirect("manage_sources", partner_id=partner.pk)
    source = Source(kind=kind, partner=partner, pack=_likely_pack(partner))
    return edit(request, source, "manage/source.html", partner=partner)


@managing("GET", "POST")
def source(request: Request, source_id: int) -> HttpResponse:
    row = get_object_or_404(all_sources(), pk=source_id)
    missing = row.items.filter(state=SourceItem.State.MISSING).order_by("id")[:_MISSING_SHOWN]
    return edit(request, row, "manage/source.html", partner=row.partner, missing=missing)


@managing("POST")
def act(request: Request, source_id: int) -> HttpResponse:
    row = get_object_or_404(Source, pk=source_id)
    if "fetch" in request.POST:
        ask_for_fetch(row, work=request.work)
        messages.success(request, _("It will be fetched in a moment."))
    elif "accept" in request.POST:
        # The person agreed to the number that they saw, and no more.
        if request.POST["accept"] != str(row.missing):
            raise RefusedError("changed", _("The listing has changed since. Look at it again."))
        accept_shorter_listing(row, work=request.work)
        messages.success(request, _("What came from the missing files will be withdrawn."))
    else:
        return press(request, row, after_removal=reverse("manage_sources", args=[row.partner_id]))
    return redirect(path_of(row))


def _likely_pack(partner: Partner) -> str:
    packs = list(known_packs())
    for rows in (partner.sources.all(), partner.deliveries.all(), Delivery.objects.all()):
        if last := rows.filter(pack__in=packs).order_by("id").values_list("pack").last():
            return str(last[0])
    return ""
