"""The pages that show what each list added, removed and repriced."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import polars as pl
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from tallyport.app.reports.digest.list_changes import gist_of
from tallyport.app.reports.masking import Mask
from tallyport.app.reports.row_changes import Reissue, list_packs, publications
from tallyport.app.reports.tables import edition_of
from tallyport.app.store.models import Edition, File
from tallyport.app.web.pages import Request, get_visible, page, visible
from tallyport.app.wording.formats import number
from tallyport.app.wording.values import is_figure, shown_value
from tallyport.core.access import Right
from tallyport.core.schema import FieldSpec
from tallyport.tables.differences import KIND, ChangedRow, changed_rows

_LISTS_A_PAGE, _ROWS_A_PAGE = 20, 100


@page(Right.SEE)
def lists(request: Request) -> HttpResponse:
    events = visible(request, publications(list_packs()), "edition__dataset__partner")
    listed = Paginator(events.order_by("-id"), _LISTS_A_PAGE).get_page(request.GET.get("page"))
    reissues = [(event.at, Reissue(event.edition)) for event in listed if event.edition]
    rows = [(at, reissue, gist_of(reissue)) for at, reissue in reissues]
    return render(request, "tables/lists.html", {"listed": listed, "rows": rows})


@page(Right.SEE)
def of_file(request: Request, file_id: int) -> HttpResponse:
    file = get_visible(request, File.objects.all(), "delivery__partner", pk=file_id)
    if not (edition := edition_of(file)):
        raise Http404
    return redirect("list_changes", edition.pk)


@page(Right.SEE)
def changes(request: Request, edition_id: int) -> HttpResponse:
    editions = Edition.objects.select_related("dataset__partner")
    reissue = Reissue(get_visible(request, editions, "dataset__partner", pk=edition_id))
    if not reissue.schema.key:
        raise Http404
    if reissue.publication is None:
        request.access.require(Right.REVIEW, reissue.edition.dataset.partner_id)
    kind = request.GET.get("kind", "")
    context: dict[str, Any] = {"reissue": reissue, "kind": kind if kind in reissue.counts else ""}
    if (differences := reissue.differences) is not None:
        if context["kind"]:
            differences = differences.filter(pl.col(KIND) == kind)
        context |= _rows(request, reissue, differences)
    return render(request, "tables/list_changes.html", context)


def _rows(request: Request, reissue: Reissue, differences: pl.DataFrame) -> dict[str, Any]:
    listed = Paginator(range(len(differences)), _ROWS_A_PAGE).get_page(request.GET.get("page"))
    shown = differences.slice((listed.number - 1) * _ROWS_A_PAGE, _ROWS_A_PAGE)
    mask = Mask(reissue.schema, request.access)
    fields = {
        name: spec
        for name, spec in reissue.schema.fields.items()
        if name in shown and shown[name].count() and name not in mask.hidden
    }
    rows = (_masked(row, mask) for row in changed_rows(shown, reissue.schema))
    return {
        "listed": listed,
        "fields": [(name, is_figure(spec)) for name, spec in fields.items()],
        "rows": [
            (row.kind, [_cell(row, name, spec) for name, spec in fields.items()]) for row in rows
        ],
    }


def _masked(row: ChangedRow, mask: Mask) -> ChangedRow:
    before = mask.without_echoes(row.values | row.before)
    return replace(
        row,
        values=mask.without_echoes(row.values),
        before={name: before[name] for name in row.before},
    )


def _cell(row: ChangedRow, name: str, spec: FieldSpec) -> dict[str, Any]:
    percent = row.percent(name)
    return {
        "field": name,
        "now": shown_value(row.values[name], spec),
        "was": (shown_value(row.before[name], spec) or "–") if name in row.before else "",
        "percent": f"{'+' * (percent > 0)}{number(percent, 1)}%" if percent else "",
        "is_figure": is_figure(spec),
    }
