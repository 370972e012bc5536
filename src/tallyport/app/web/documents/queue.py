"""The queue of all that is held."""

from __future__ import annotations

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tallyport.app.actions.review import approve_each
from tallyport.app.reports.rows import name_of
from tallyport.app.store.models import Edition, File, LoggedEvent, Partner, Version
from tallyport.app.web.documents import held
from tallyport.app.web.documents.checks import to_check
from tallyport.app.web.documents.layouts import followed
from tallyport.app.web.inputs import required_number
from tallyport.app.web.pages import Request, page, visible
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.states import FileState, VersionState

_PAGE_SIZE = 30
_STAYED = "stayed_held"
_WITH_PARTNER_AND_FILE = ("record__partner", "document__first_file__delivery")
_BULKY = ("draft", "evidence", "document__first_file__page_draft")


@page(Right.REVIEW)
def queue(request: Request) -> HttpResponse:
    ids = held.held_versions(request).values_list("id", flat=True)
    records = Paginator(ids, _PAGE_SIZE).get_page(request.GET.get("page"))
    files = held.held_tables(request).select_related("delivery__partner", "table__dataset")
    tables = Paginator(files.defer("table__summary"), _PAGE_SIZE).get_page(
        request.GET.get("tables")
    )
    waiting = visible(
        request, File.objects.filter(state=FileState.NEEDS_REVIEW), "delivery__partner"
    )
    partners = Partner.objects.filter(pk__in=waiting.values("delivery__partner"))
    due = held.to_reconfirm(request).select_related(*_WITH_PARTNER_AND_FILE).defer(*_BULKY)
    offered = to_check(request).select_related(*_WITH_PARTNER_AND_FILE).defer(*_BULKY)
    context = {
        "to_check": [{"version": one, **name_of(one)} for one in offered[:_PAGE_SIZE]],
        "check_count": offered.count(),
        "followed": followed(request),
        "records": records,
        "record_rows": _record_rows(list(records)),
        "tables": tables,
        "table_rows": _table_rows(list(tables)),
        "to_reconfirm": [{"version": one, **name_of(one)} for one in due[:_PAGE_SIZE]],
        "reconfirm_count": due.count(),
        "partners": partners.order_by("slug"),
        "packs": sorted(waiting.values_list("delivery__pack", flat=True).distinct()),
        "chosen": held.filters(request),
        "suffix": held.filter_suffix(request),
        "stayed": request.session.pop(_STAYED, []),
    }
    return render(request, "documents/queue.html", context)


@page(Right.REVIEW, "POST")
def approve_many(request: Request) -> HttpResponse:
    ticked = (entry.partition(":") for entry in request.POST.getlist("shown")[:_PAGE_SIZE])
    revisions = {
        required_number(version): required_number(seen) for version, _colon, seen in ticked
    }
    found = Version.objects.filter(pk__in=revisions).select_related("record").order_by("id")
    versions = list(visible(request, found, "record__partner"))
    if not versions:
        raise UsageError(_("Tick the records to approve."))
    stayed = approve_each([(one, revisions[one.pk]) for one in versions], work=request.work)
    if count := len(versions) - len(stayed):
        done = ngettext("%(count)s record approved.", "%(count)s records approved.", count)
        messages.success(request, done % {"count": count})
    request.session[_STAYED] = [
        {**name_of(one), "record": one.record_id, "reasons": stayed[one.pk]}
        for one in versions
        if one.pk in stayed
    ]
    return redirect(reverse("review_queue") + held.filter_suffix(request))


def _record_rows(ids: list[int]) -> list[dict[str, Any]]:
    latest = LoggedEvent.objects.filter(version=OuterRef("pk"), number=OuterRef("revision"))
    versions = (
        Version.objects.filter(pk__in=ids)
        .select_related(*_WITH_PARTNER_AND_FILE)
        .defer(*_BULKY)
        .annotate(since=Subquery(latest.values("at")))
    )
    return [
        {"version": one, **name_of(one), **_first_of(one.problems)}
        for one in versions.order_by("id")
    ]


def _table_rows(files: list[File]) -> list[dict[str, Any]]:
    datasets = {file: file.table.dataset for file in files if file.table}
    editions = Edition.objects.filter(
        dataset__in=datasets.values(), state=VersionState.NEEDS_REVIEW
    )
    problems = dict(editions.values_list("dataset", "problems"))
    return [
        {"file": file, "as_of": dataset.as_of, **_first_of(problems.get(dataset.pk, []))}
        for file, dataset in datasets.items()
    ]


def _first_of(problems: list[dict[str, Any]]) -> dict[str, Any]:
    """What would stop an approval comes before a doubt."""
    first = min(problems, key=lambda problem: problem.get("kind") == "doubt", default=None)
    return {"problem": first, "more": max(0, len(problems) - 1)}
