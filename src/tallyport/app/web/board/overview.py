"""The page for leadership."""

from __future__ import annotations

from datetime import timedelta

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tallyport.app.reports.overview import Overview, overview
from tallyport.app.web.board.scope import scope_of
from tallyport.app.web.inputs import whole_number
from tallyport.app.web.pages import Request, page
from tallyport.app.wording.formats import day
from tallyport.app.wording.labels import label
from tallyport.core.access import Right
from tallyport.core.plain import Json

_PERIODS = (30, 90, 365)
_COLOURS = {"on_time": "#0f6b66", "waiting": "#2257a5", "at_risk": "#e0a526", "late": "#b3261e"}


@page(Right.SEE)
def overview_page(request: Request) -> HttpResponse:
    scope, now = scope_of(request), request.work.clock()
    days = whole_number(request.GET.get("days"))
    days = days if days in _PERIODS else _PERIODS[1]
    found = overview(scope.cards, phases=scope.phases, since=now - timedelta(days or 0), now=now)
    context = {"scope": scope, "days": days, "periods": _PERIODS, "found": found}
    return render(request, "board/overview.html", context | {"charts": _charts(found)})


def _charts(found: Overview) -> list[Json]:
    weeks, by_week = list(map(day, found.by_week)), found.by_week.values()
    hours, owners = _("Working hours"), found.workload
    charts: list[Json] = [
        {
            "title": _("Lead time, by week"),
            "type": "line",
            "labels": weeks,
            "series": [{"label": hours, "values": [week.lead_hours for week in by_week]}],
        },
        {
            "title": _("Finished on time, by week"),
            "type": "bar",
            "unit": "percent",
            "labels": weeks,
            "series": [{"label": label("on_time"), "values": [week.on_time for week in by_week]}],
        },
        {
            "title": _("Working hours in each phase"),
            "type": "bar",
            "labels": [label(phase.name) for phase, _spent in found.phase_hours if weeks],
            "series": [
                {"label": _("Median"), "values": [spent for _phase, spent in found.phase_hours]},
                {
                    "label": _("Budget"),
                    "values": [phase.hours for phase, _spent in found.phase_hours],
                    "colours": "#c9d3d8",
                },
            ],
        },
        {
            "title": _("Open cards, by owner"),
            "type": "bar",
            "stacked": True,
            "across": True,
            "labels": [name or _("Nobody") for name in owners],
            "series": [
                {
                    "label": label(key),
                    "values": [own[key] for own in owners.values()],
                    "colours": colour,
                }
                for key, colour in _COLOURS.items()
            ],
        },
    ]
    return [chart | {"id": f"chart-{n}"} for n, chart in enumerate(charts) if chart["labels"]]
