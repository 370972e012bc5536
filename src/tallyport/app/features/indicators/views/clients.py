"""All clients side by side, and one client's figures."""

from __future__ import annotations

from decimal import Decimal

import polars as pl
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from tallyport.app.features.indicators.charts import charts_of
from tallyport.app.features.indicators.choice import chosen, find_client
from tallyport.app.features.indicators.downloads import download, download_table
from tallyport.app.features.indicators.facts import facts_of
from tallyport.app.features.indicators.history import latest_tapes
from tallyport.app.features.indicators.listings import LISTS
from tallyport.app.features.indicators.measures import HEADLINES, INDICATORS, MEASURES, written
from tallyport.app.features.indicators.report.workbook import ATTACHED, workbook_of
from tallyport.app.features.indicators.sections import figure, sections_of
from tallyport.app.features.indicators.tapes import PACK, Tape
from tallyport.app.store.models import Partner, ReportVersion
from tallyport.app.web.pages import Request, page, visible
from tallyport.core.access import Right
from tallyport.core.plain import Json
from tallyport.packs.receivables.typed_figures import Unit


@page(Right.SEE)
def compare(request: Request) -> HttpResponse:
    tapes = latest_tapes(visible(request, Partner.objects.all(), "pk"))
    order = request.GET.get("sort", "client")
    clients = _sorted([_client(tape) for tape in tapes], order)
    if format := request.GET.get("format"):
        return download_table(_table(clients), _("Clients"), format)
    versions = ReportVersion.objects.filter(
        report__dataset__in=[tape.edition.dataset_id for tape in tapes]
    ).values_list("report__dataset", "edition__digest", "delivered_at")
    reports = {dataset: (digest, delivered) for dataset, digest, delivered in versions}
    for client in clients:
        edition = client["tape"].edition
        digest, client["delivered"] = reports.get(edition.dataset_id, (None, None))
        client |= {"approved": bool(digest), "outdated": digest not in (None, edition.digest)}
    headings = [("client", _("Client")), ("date", _("As of"))]
    headings += [(measure.name, measure.label) for measure in HEADLINES]
    context = {
        "clients": clients,
        "totals": _totals(clients),
        "order": order,
        "headings": [_heading(name, label, order) for name, label in headings],
    }
    return render(request, "indicators/clients.html", context)


@page(Right.SEE)
def client(request: Request, slug: str) -> HttpResponse:
    partner = find_client(request, slug)
    if not partner.datasets.filter(pack=PACK, published__isnull=False).exists():
        return render(request, "indicators/no_tape.html", {"partner": partner})
    choice = chosen(request, partner)
    facts, format = facts_of(choice.tape), request.GET.get("format")
    if format == "xlsx":
        lists = {name: rows(choice.tape) for name, rows in ATTACHED.items()}
        personal = request.access.allows(Right.SEE_PERSONAL)
        content = workbook_of(facts, lists, about=choice.project, personal=personal)
        return download(content, choice.file_name, format)
    if format:
        trend = [{"tape": choice.tape, "figures": figures} for figures in facts["trend"]]
        return download_table(_table(trend), choice.file_name, format)
    context = {"choice": choice, "facts": facts, "charts": charts_of(facts), "lists": LISTS}
    return render(request, "indicators/client.html", context | sections_of(facts))


def _client(tape: Tape) -> Json:
    *earlier, figures = tape.trend()
    before, currency = earlier[-1] if earlier else None, tape.edition.currency
    return {
        "tape": tape,
        "partner": tape.edition.dataset.partner,
        "figures": figures,
        "cells": [figure(measure, figures, before, currency) for measure in HEADLINES],
    }


def _sorted(clients: list[Json], order: str) -> list[Json]:
    name, downwards = order.removeprefix("-"), order.startswith("-")
    clients = sorted(clients, key=lambda c: c["partner"].title.casefold())
    if name == "date":
        return sorted(clients, key=lambda c: c["tape"].as_of, reverse=downwards)
    if not (measure := MEASURES.get(name)):
        return clients[::-1] if downwards else clients

    def place(client: Json) -> tuple[str, bool, Decimal]:
        value = measure.of(client["figures"])
        # Amounts are ranked only against others in their currency.
        currency = client["tape"].edition.currency if measure.unit is Unit.MONEY else ""
        return currency, value is None, (value or Decimal(0)) * (-1 if downwards else 1)

    return sorted(clients, key=place)


def _heading(name: str, label: str, order: str) -> Json:
    state = {name: "ascending", f"-{name}": "descending"}.get(order)
    is_down_next = state == "ascending" or (not state and name != "client")
    return {"label": label, "state": state, "next": f"-{name}" if is_down_next else name}


def _totals(clients: list[Json]) -> list[Json]:
    """One for each currency. Tapes that name none may be in any, so they have no total."""
    totals = []
    for currency in sorted({client["tape"].edition.currency for client in clients} - {""}):
        own = [c["figures"] for c in clients if c["tape"].edition.currency == currency]
        sums = {
            name: written(sum(Decimal(f[name]) for f in own), Unit.MONEY, currency, short=True)
            for name in ("outstanding_balance", "overdue_amount")
        }
        totals.append({"currency": currency, "clients": len(own), **sums})
    return totals


def _table(rows: list[Json]) -> pl.DataFrame:
    table = {
        _("Client"): [row["tape"].edition.dataset.partner.title for row in rows],
        _("As of"): [row["figures"]["as_of"] for row in rows],
        _("Currency"): [row["tape"].edition.currency for row in rows],
    }
    return pl.DataFrame(
        table | {m.label: [m.of(row["figures"]) for row in rows] for m in INDICATORS}
    )
