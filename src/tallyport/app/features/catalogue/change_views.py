"""What changed, day by day."""

from __future__ import annotations

import re
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.http import HttpResponse
from django.shortcuts import render

from tallyport.app.features.catalogue.change_words import particulars_of
from tallyport.app.features.catalogue.offers import PACK
from tallyport.app.stages.line import NO_PERSON
from tallyport.app.store.models import Change, LoggedEvent, Partner, Record
from tallyport.app.store.office_day import office_zone
from tallyport.app.web.pages import Request, page, visible
from tallyport.core.access import Right
from tallyport.core.changes import Cause, ChangeKind

_PAGE_SIZE = 100
_TONES = {
    ChangeKind.NEW: "good",
    ChangeKind.RETURNED: "good",
    ChangeKind.PRICE_DOWN: "good",
    ChangeKind.DATES_ADDED: "info",
    ChangeKind.REOPENED: "info",
    ChangeKind.INCLUSIONS_CHANGED: "info",
    ChangeKind.PRICE_UP: "warn",
    ChangeKind.PRICE_RESTATED: "warn",
    ChangeKind.DATES_REMOVED: "warn",
    ChangeKind.SOLD_OUT: "bad",
    ChangeKind.WITHDRAWN: "bad",
}


@page(Right.SEE)
def changes(request: Request) -> HttpResponse:
    chosen = {name: request.GET.get(name, "").replace("\0", "") for name in ("partner", "kind")}
    wanted = {"record__partner__slug": chosen["partner"], "kind": chosen["kind"]}
    found = visible(request, Change.objects.filter(record__pack=PACK), "record__partner")
    found = found.filter(**{path: value for path, value in wanted.items() if value})
    if re.fullmatch(r"[0-9]{1,18}", before := request.GET.get("before", "")):
        found = found.filter(id__lt=int(before))
    rows = change_rows(found, most=_PAGE_SIZE + 1)
    with_tours = Record.objects.filter(pack=PACK).values("partner")
    context = {
        "rows": rows[:_PAGE_SIZE],
        "before": rows[_PAGE_SIZE - 1]["change"].pk if rows[_PAGE_SIZE:] else None,
        "partners": visible(request, Partner.objects.filter(pk__in=with_tours), "pk").order_by(
            "slug"
        ),
        "kinds": list(ChangeKind),
        "chosen": chosen,
    }
    return render(request, "catalogue/changes.html", context)


def change_rows(found: QuerySet[Change], *, most: int) -> list[dict[str, Any]]:
    """The latest first, each with its day at the office."""
    zone = office_zone()
    its_event = LoggedEvent.objects.filter(version=OuterRef("version"), at__lte=OuterRef("at"))
    listed = found.select_related("record__partner").annotate(
        title=F("version__data__title"),
        actor=Subquery(its_event.order_by("-id").values("actor")[:1]),
    )
    return [
        {
            "change": change,
            "day": change.at.astimezone(zone).date(),
            "tone": _TONES.get(ChangeKind(change.kind), "plain"),
            "particulars": particulars_of(change),
            "person": change.actor if _is_a_persons(change.cause, change.actor) else "",
        }
        for change in listed.order_by("-id")[:most]
    ]


def _is_a_persons(cause: str, actor: str) -> bool:
    return cause in (Cause.NEWS, Cause.CORRECTION) and actor not in NO_PERSON
