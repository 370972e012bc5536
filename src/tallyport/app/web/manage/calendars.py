"""The office's page, and the calendar form that it shares with a partner's."""

from __future__ import annotations

from datetime import date, timedelta
from functools import cache
from typing import Any

import holidays
from babel.dates import get_day_names
from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tallyport.app.actions.working_hours import calendar_of, change_office, the_office
from tallyport.app.store.calendars import Calendars, CalendarSpec, time_zones
from tallyport.app.store.models import Partner
from tallyport.app.web.manage.shared import (
    Choices,
    EditForm,
    countries,
    managing,
    saved,
    sent,
    succeeds,
)
from tallyport.app.web.pages import Request
from tallyport.app.wording.formats import current_locale

_DAYS_OFF_SHOWN = 12
TIME_BOX = forms.TimeInput({"type": "time"}, format="%H:%M")
_supported = cache(holidays.list_supported_countries)


def zone_choices(current: str) -> Choices:
    zones = sorted({"UTC", current, *(zone for zone in time_zones() if "/" in zone)})
    return [(zone, zone.replace("_", " ")) for zone in zones]


class CalendarForm(EditForm):
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Working days"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one day.")},
    )
    opens = forms.TimeField(label=_("The day starts at"), widget=TIME_BOX)
    closes = forms.TimeField(label=_("The day ends at"), widget=TIME_BOX)
    zone = forms.ChoiceField(label=_("Time zone"))
    country = forms.ChoiceField(label=_("Public holidays"), required=False)
    subdivision = forms.ChoiceField(label=_("State or region"), required=False)
    days_off = forms.CharField(
        label=_("Extra days off"),
        help_text=_("One date a line, as year-month-day: 2027-12-24."),
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, data: Any, shown: CalendarSpec, *, stored: object, **initial: Any) -> None:
        initial |= shown.model_dump() | {"days_off": "\n".join(map(str, shown.days_off))}
        super().__init__(data, stored=stored, initial=initial, auto_id="calendar_%s")
        days = get_day_names("abbreviated", locale=current_locale())
        choices = {
            "weekdays": [(str(at), days[at].rstrip(".").capitalize()) for at in range(7)],
            "zone": zone_choices(shown.zone),
            "country": [("", _("No public holidays"))]
            + [country for country in countries() if country[0] in _supported()],
            "subdivision": _subdivisions(self["country"].value() or ""),
        }
        for name, options in choices.items():
            self.fields[name].choices = options  # type: ignore[attr-defined]
        self.fields["country"].widget.attrs |= {
            "hx-get": reverse("manage_subdivisions"),
            "hx-target": "#subdivision",
        }

    def clean_days_off(self) -> list[date]:
        days = set()
        for text in self.cleaned_data["days_off"].replace(",", " ").split():
            try:
                days.add(date.fromisoformat(text))
            except ValueError as error:
                message = _('"%(text)s" is not a date. Write it as year-month-day.')
                raise forms.ValidationError(message, params={"text": text}) from error
        return sorted(days)

    def clean(self) -> None:
        opens, closes = self.cleaned_data.get("opens"), self.cleaned_data.get("closes")
        if opens and closes and opens >= closes:
            self.add_error("closes", _("The working day must end after it starts."))

    def spec(self) -> CalendarSpec:
        return CalendarSpec(**{name: self.cleaned_data[name] for name in CalendarSpec.model_fields})


class OfficeForm(CalendarForm):
    name = forms.CharField(label=_("Name of your company"), max_length=200, required=False)


class PartnerCalendarForm(CalendarForm):
    own = forms.BooleanField(required=False)

    def clean(self) -> None:
        super().clean()
        if not self.cleaned_data["own"]:
            # The other fields are hidden, and are not going to be kept.
            self.errors.clear()


@managing("GET", "POST")
def office(request: Request) -> HttpResponse:
    row = the_office()
    form = OfficeForm(
        sent(request), calendar_of(None), stored=[row.name, row.calendar], name=row.name
    )

    def save() -> None:
        given = form.cleaned_data
        change_office(given["name"], form.spec(), seen=given["seen"], work=request.work)

    if succeeds(form, save):
        return saved(request)
    return render(request, "manage/office.html", {"form": form, "days_off": _next_days_off()})


@managing()
def subdivisions(request: Request) -> HttpResponse:
    form = CalendarForm({"country": request.GET.get("country", "")}, CalendarSpec(), stored=None)
    return render(request, "manage/subdivision.html", {"form": form})


def _subdivisions(country: str) -> Choices:
    codes = _supported().get(country, [])
    aliases = holidays.country_holidays(country).get_subdivision_aliases() if codes else {}
    names = [(code, max(aliases.get(code) or [code], key=len)) for code in codes]
    return [("", str(_("National holidays only"))), *sorted(names, key=lambda choice: choice[1])]


def _next_days_off() -> list[date]:
    calendar = Calendars().of(Partner())
    today = timezone.now().astimezone(calendar.zone).date()
    year = (today + timedelta(number) for number in range(365))
    lost = [day for day in year if day.weekday() in calendar.weekdays and day in calendar.holidays]
    return lost[:_DAYS_OFF_SHOWN]
