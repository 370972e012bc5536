"""A partner's schedule, in words for the usual cases and as cron for the rest."""

from __future__ import annotations

import re
from datetime import datetime, time
from typing import Any

from babel.dates import format_datetime
from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _

from tallyport.app.actions.timetable import MIDNIGHT, next_runs, schedule_of, set_schedule
from tallyport.app.actions.working_hours import calendar_of
from tallyport.app.store.models import Partner, Schedule
from tallyport.app.store.transitions import Work
from tallyport.app.web.manage.calendars import TIME_BOX, zone_choices
from tallyport.app.web.manage.shared import managing
from tallyport.app.web.pages import Request
from tallyport.app.wording.formats import current_locale
from tallyport.core.errors import UsageError

_HOURLY = "0 * * * *"
_DAILY = re.compile(r"([0-9]{1,2}) ([0-9]{1,2}) \* \* \*")
_RUNS_SHOWN = 3


class ScheduleForm(forms.Form):
    preset = forms.ChoiceField(
        widget=forms.RadioSelect,
        choices=[
            ("usual", _("At midnight, by the partner's calendar")),
            ("nightly", _("Every night at a set time")),
            ("hourly", _("Every hour")),
            ("cron", _("By a cron expression")),
        ],
    )
    at = forms.TimeField(label=_("Time of day"), required=False, widget=TIME_BOX)
    cron = forms.CharField(
        label=_("Cron expression"),
        help_text=_("Minute, hour, day, month and weekday. 30 6 * * 1-5 is 06:30 on weekdays."),
        required=False,
        max_length=100,
    )
    zone = forms.ChoiceField(label=_("Time zone"))

    def __init__(self, data: Any, partner: Partner) -> None:
        self.partner = partner
        cron, zone = schedule_of(partner)
        initial = {"preset": "cron", "at": time(0), "cron": cron, "zone": zone}
        if not Schedule.objects.filter(partner=partner).exists():
            initial["preset"] = "usual"
        elif cron == _HOURLY:
            initial["preset"] = "hourly"
        elif daily := _DAILY.fullmatch(cron):
            initial |= {"preset": "nightly", "at": time(int(daily[2]), int(daily[1]))}
        super().__init__(data, initial=initial)
        self.fields["zone"].choices = zone_choices(zone)  # type: ignore[attr-defined]

    def clean(self) -> None:
        """Afterwards `cron` is the expression, or empty for the usual."""
        given = self.cleaned_data
        preset, at = given.get("preset"), given.get("at")
        needed = {"nightly": "at", "cron": "cron"}.get(str(preset))
        if needed and given.get(needed, True) in (None, ""):
            self.add_error(needed, self.fields[needed].error_messages["required"])
        elif preset == "nightly" and at:
            given["cron"] = f"{at.minute} {at.hour} * * *"
        elif preset != "cron":
            given["cron"] = _HOURLY if preset == "hourly" else ""

    def save(self, *, work: Work) -> None:
        given = self.cleaned_data
        set_schedule(self.partner, cron=given["cron"], zone=given["zone"], work=work)

    def runs(self, *, after: datetime) -> dict[str, Any]:
        """The next few, of what is typed or else of what is stored."""
        if self.errors:
            return {}
        given = self.cleaned_data if self.is_bound else self.initial
        cron, zone = given["cron"], given["zone"]
        if given["preset"] == "usual":
            cron, zone = MIDNIGHT, calendar_of(self.partner).zone
        try:
            runs = next_runs(cron, zone, after=after, count=_RUNS_SHOWN)
        except UsageError as error:
            return {"mistake": str(error)}
        times = [format_datetime(run, "EEE d MMM, HH:mm", locale=current_locale()) for run in runs]
        return {"times": times, "zone": zone.replace("_", " ")}


@managing()
def preview(request: Request, partner_id: int) -> HttpResponse:
    form = ScheduleForm(request.GET, get_object_or_404(Partner, pk=partner_id))
    runs = form.runs(after=request.work.clock())
    return render(request, "manage/next_runs.html", {"runs": runs})
