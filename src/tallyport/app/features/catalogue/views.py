"""Published tours, and news of one."""

from __future__ import annotations

from datetime import date
from decimal import Decimal
from typing import Any

from django.contrib import messages
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tallyport.app.actions.review import may_approve
from tallyport.app.features.catalogue import news
from tallyport.app.features.catalogue.change_views import change_rows
from tallyport.app.features.catalogue.change_words import amount
from tallyport.app.features.catalogue.offers import PACK
from tallyport.app.features.catalogue.search import matching
from tallyport.app.stages.assess import ONCE_OUT
from tallyport.app.store.confirming import awaiting_reconfirmation, being_confirmed
from tallyport.app.store.lookups import newest_first
from tallyport.app.store.models import Version
from tallyport.app.store.office_day import office_day
from tallyport.app.web.documents.entries import typed
from tallyport.app.web.inputs import garbled, posted_number, whole_number
from tallyport.app.web.pages import Request, get_visible, is_partial, page, visible
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.schema import FieldSpec
from tallyport.core.states import PASSED, VersionState

_PAGE_SIZE = 24
_MOST_HISTORY = 50


@page(Right.SEE)
def tours(request: Request) -> HttpResponse:
    wanted, state = request.GET.get("q", "").strip(), request.GET.get("show", "")
    state = state if state in ONCE_OUT else VersionState.PUBLISHED
    found = matching(_tours(request).filter(state=state), wanted).order_by("-id")
    if state == VersionState.WITHDRAWN:
        found = found.filter(record__published__isnull=True, pk=_newest_of_its_record())
    # By id and with no count, so that a search can stop once the page is full.
    if (before := whole_number(request.GET.get("before"))) is not None:
        found = found.filter(id__lt=before)
    listed = list(found.defer("draft", "evidence", "proofs")[: _PAGE_SIZE + 1])
    today = office_day(request.work.clock())
    context = {
        "tours": [_card(version, today) for version in listed[:_PAGE_SIZE]],
        "before": listed[_PAGE_SIZE - 1].pk if listed[_PAGE_SIZE:] else None,
        "being_confirmed": being_confirmed(request.work.clock()),
        "wanted": wanted,
        "state": state,
    }
    return render(request, f"catalogue/{'cards' if is_partial(request) else 'tours'}.html", context)


@page(Right.SEE)
def tour(request: Request, record_id: int) -> HttpResponse:
    own = newest_first(_tours(request).filter(record=record_id))
    version = own.filter(state__in=PASSED).first() or own.filter(state__in=ONCE_OUT).first()
    # One that was taken down as misread is still reached from its changes.
    version = version or own.filter(events__state=VersionState.PUBLISHED).first()
    if version is None:
        raise Http404
    now = request.work.clock()
    may_tell = request.access.allows(Right.REVIEW)
    context = {
        **_card(version, office_day(now)),
        "may_tell": may_tell and version.state in PASSED,
        "may_restore": may_tell
        and version.state == VersionState.WITHDRAWN
        and may_approve(version),
        "has_held": own.filter(state=VersionState.NEEDS_REVIEW).exists(),
        "is_to_reconfirm": awaiting_reconfirmation(now).filter(pk=record_id).exists(),
        "history": change_rows(version.record.changes.all(), most=_MOST_HISTORY),
    }
    return render(request, "catalogue/tour.html", context)


@page(Right.REVIEW, "POST")
def tell(request: Request, record_id: int) -> HttpResponse:
    shown = {"record": record_id, "pk": posted_number(request, "version")}
    version = get_visible(request, _tours(request), "record__partner", **shown)
    given: dict[str, Any] = {"revision": posted_number(request, "revision"), "work": request.work}
    match what := request.POST.get("what"):
        case "sold_out" | "reopen":
            row = posted_number(request, "row")
            news.mark_date(version, row, sold_out=what == "sold_out", **given)
        case "reprice" if request.POST.get("row"):
            news.reprice_date(version, posted_number(request, "row"), _price(request), **given)
        case "reprice":
            news.reprice(version, _price(request), **given)
        case "withdraw":
            news.withdraw(version, **given)
        case "restore":
            news.restore(version, **given)
        case _:
            raise garbled()
    messages.success(request, _("Saved."))
    return redirect("tour", record_id)


def _tours(request: Request) -> QuerySet[Version]:
    versions = Version.objects.filter(record__pack=PACK).select_related("record__partner")
    return visible(request, versions, "record__partner")


def _newest_of_its_record() -> Subquery:
    own = Version.objects.filter(record=OuterRef("record"), state=VersionState.WITHDRAWN)
    return Subquery(own.order_by("-id").values("id")[:1])


def _price(request: Request) -> Decimal:
    price: Decimal | None = typed(request.POST.get("price", ""), "price", FieldSpec(type="money"))
    if price is None or price <= 0:
        raise UsageError(_("Give a price above zero."))
    return price


def _card(version: Version, today: date) -> dict[str, Any]:
    data = version.data
    dates = [
        row | {"row": n, "amount": amount(row["price"]), "is_past": row["start"] < str(today)}
        for n, row in enumerate(data.get("departures") or [])
    ]
    to_come = [row["start"] for row in dates if not (row["is_past"] or row["sold_out"])]
    return {
        "version": version,
        "tour": data,
        "price": amount(data.get("price_from")),
        "fees": [fee | {"amount": amount(fee["amount"])} for fee in data.get("fees") or []],
        "dates": dates,
        "open_dates": len(to_come),
        "next_date": min(to_come, default=None),
    }
