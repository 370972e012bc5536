"""From a figure to its contracts, to one contract's instalments, to a cell."""

from __future__ import annotations

from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tallyport.app.features.indicators.choice import Choice, chosen, find_client
from tallyport.app.features.indicators.columns import COLUMNS
from tallyport.app.features.indicators.downloads import download_table
from tallyport.app.features.indicators.facts import facts_of
from tallyport.app.features.indicators.listings import LISTS, WHO, Listing, listing_of
from tallyport.app.features.indicators.measures import written
from tallyport.app.features.indicators.sections import figure
from tallyport.app.features.indicators.sources import Contract, find_contract
from tallyport.app.web.pages import Request, is_partial, page
from tallyport.core.access import Right
from tallyport.core.plain import Json
from tallyport.packs.receivables.typed_figures import Unit

_A_PAGE = 50
_ABOUT = (*WHO, "sale_date", "sale_price", "monthly_income", "contract_status")
_READ = ("instalment_kind", "instalment_number", "due_date", "amount", "paid_date", "paid_amount")
_INSTALMENT = (*_READ, "open", "days_late")


@page(Right.SEE)
def contracts(request: Request, slug: str, name: str) -> HttpResponse:
    choice = chosen(request, find_client(request, slug))
    if (listing := listing_of(choice.tape, name)) is None:
        raise Http404
    personal = request.access.allows(Right.SEE_PERSONAL)
    if search := request.GET.get("q", "").strip():
        listing = listing.matching(search, personal=personal)
    if measure := listing.measure:
        facts = facts_of(choice.tape)
        about = figure(measure, facts["figures"], None, facts["currency"])
        about["meaning"] = measure.explained(facts["settings"])
    else:
        about = {"label": _(LISTS[name][0]), "meaning": _(LISTS[name][1])}
    columns = listing.columns
    if format := request.GET.get("format"):
        table = listing.shown(personal=personal).select(**{c.label: n for n, c in columns.items()})
        return download_table(table, f"{choice.file_name} {about['label']}", format)
    pages = Paginator(range(len(listing.rows)), _A_PAGE).get_page(request.GET.get("page"))
    rows = listing.shown(personal=personal, start=(pages.number - 1) * _A_PAGE, length=_A_PAGE)
    columns = {name: column for name, column in columns.items() if name not in WHO}
    context = {"choice": choice, "about": about, "name": name, "lists": LISTS, "search": search}
    context |= {
        "pages": pages,
        "columns": columns.values(),
        "rows": [
            row
            | {
                "key": urlencode({"in": row["project"] or "", "contract": row["contract"]}),
                "cells": [
                    (column.write(row[n]), column.is_number) for n, column in columns.items()
                ],
            }
            for row in rows.iter_rows(named=True)
        ],
    }
    return render(request, "indicators/contracts.html", context)


@page(Right.SEE)
def contract(request: Request, slug: str) -> HttpResponse:
    choice = chosen(request, find_client(request, slug))
    if (found := _contract(request, choice)) is None:
        return render(request, "indicators/no_contract.html", {"choice": choice}, status=404)
    listing = Listing(found.instalments.select(*_ABOUT, *_INSTALMENT))
    rows, known = listing.shown(personal=request.access.allows(Right.SEE_PERSONAL)), listing.columns
    if format := request.GET.get("format"):
        table = rows.select(**{column.label: name for name, column in known.items()})
        return download_table(table, f"{choice.file_name} {rows['contract'][0]}", format)

    def value(name: str, position: int) -> Json:
        own = rows[name][position]
        is_read = own is not None and name in (*_ABOUT, *_READ)
        source = {"field": name, "row": position} if is_read else {}
        return {"column": COLUMNS[name], "text": COLUMNS[name].write(own), **source}

    names, currency = [name for name in _INSTALMENT if name in known], choice.tape.edition.currency
    late = rows.filter(rows["days_late"] > 0)
    context = {
        "choice": choice,
        "key": urlencode({"in": rows["project"][0] or "", "contract": rows["contract"][0]}),
        "contract": rows["contract"][0],
        "is_cancelled": "cancelled" in rows["contract_status"].to_list(),
        "about": [value(n, rows[n].is_not_null().arg_true()[0]) for n in _ABOUT if n in known],
        "balance": written(rows["open"].sum(), Unit.MONEY, currency),
        "overdue": written(late["open"].sum(), Unit.MONEY, currency),
        "days_late": rows["days_late"].max(),
        "columns": [COLUMNS[name] for name in names],
        "rows": [
            {"is_late": days > 0, "cells": [value(name, position) for name in names]}
            for position, days in enumerate(rows["days_late"])
        ],
    }
    return render(request, "indicators/contract.html", context)


@page(Right.SEE)
def source(request: Request, slug: str, position: int, field: str) -> HttpResponse:
    choice = chosen(request, find_client(request, slug))
    found = _contract(request, choice)
    if not found or field not in (*_ABOUT, *_READ) or position >= len(found.instalments):
        raise Http404
    if found.instalments[field][position] is None:
        raise Http404
    cell = found.source(position, field, personal=request.access.allows(Right.SEE_PERSONAL))
    template = "indicators/cell.html" if is_partial(request) else "indicators/source.html"
    return render(request, template, {"choice": choice, "source": cell, "column": COLUMNS[field]})


def _contract(request: Request, choice: Choice) -> Contract | None:
    project, number = request.GET.get("in") or None, request.GET.get("contract", "")
    return find_contract(choice.tape, project, number)
