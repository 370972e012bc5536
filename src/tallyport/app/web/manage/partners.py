from __future__ import annotations

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count, Value
from django.db.models.functions import Coalesce, Lower, NullIf
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from tallyport.app.actions.partners import add_partner, change_partner
from tallyport.app.actions.working_hours import calendar_of, set_partner_calendar
from tallyport.app.reports.lessons import error_rates
from tallyport.app.store.models import Partner
from tallyport.app.store.packs import known_packs
from tallyport.app.upkeep.erasing.partners import destinations_to_wait_for
from tallyport.app.web.manage.calendars import PartnerCalendarForm
from tallyport.app.web.manage.shared import EditForm, countries, managing, saved, sent, succeeds
from tallyport.app.web.models.settings import PolicyForm
from tallyport.app.web.pages import Request

_A_PAGE = 100


class PartnerForm(EditForm):
    name = forms.CharField(label=_("Name"), max_length=200)
    country = forms.ChoiceField(
        label=_("Country"),
        help_text=_("It helps to read their dates, numbers and currency."),
        required=False,
        choices=lambda: [("", "–"), *countries()],
    )


@managing()
def partners(request: Request) -> HttpResponse:
    counted = Partner.objects.annotate(cards=Count("deliveries"))
    rows = counted.prefetch_related("expectations", "erasure")
    by_title = rows.order_by(Lower(Coalesce(NullIf("name", Value("")), "slug")), "id")
    sheet, names = Paginator(by_title, _A_PAGE).get_page(request.GET.get("page")), dict(countries())
    shown = [(row, names.get(row.country, "")) for row in sheet]
    return render(request, "manage/partners.html", {"rows": shown, "sheet": sheet})


@managing("GET", "POST")
def new_partner(request: Request) -> HttpResponse:
    form, added = PartnerForm(sent(request), stored=None), list[Partner]()

    def add() -> None:
        given = form.cleaned_data
        added.append(add_partner(given["name"], given["country"], work=request.work))

    if succeeds(form, add):
        return redirect("manage_partner", partner_id=added[0].pk)
    return render(request, "manage/partner.html", {"form": form})


@managing("GET", "POST")
def partner(request: Request, partner_id: int) -> HttpResponse:
    row = get_object_or_404(Partner, pk=partner_id)
    initial, hours = {"name": row.title, "country": row.country}, calendar_of(row)
    form = PartnerForm(sent(request, "details"), stored=[row.name, row.country], initial=initial)
    calendar = PartnerCalendarForm(
        sent(request, "calendar"), hours, stored=hours, own=bool(row.calendar)
    )

    def save_calendar() -> None:
        own = calendar.spec() if calendar.cleaned_data["own"] else None
        set_partner_calendar(row, own, seen=calendar.cleaned_data["seen"], work=request.work)

    policy = PolicyForm(sent(request, "models"), row)
    if (
        succeeds(calendar, save_calendar)
        or succeeds(policy, lambda: policy.save(request.work))
        or succeeds(form, lambda: change_partner(row, **form.cleaned_data, work=request.work))
    ):
        return saved(request)
    facts = {"partner": row, "packs": known_packs(), "form": form, "calendar": calendar}
    facts["still_at"] = destinations_to_wait_for(row)
    return render(
        request, "manage/partner.html", facts | {"policy": policy, "rates": error_rates(row)}
    )
