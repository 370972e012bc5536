"""A document's files: what was found in them, and putting page images in order."""

from __future__ import annotations

from django.db.models import Case, F, When
from django.db.models.functions import Abs
from django.http import HttpResponse
from django.shortcuts import redirect, render

from tallyport.app.actions.add_record import add_record
from tallyport.app.actions.arrange_pages import arrange_pages, page_images
from tallyport.app.store.lookups import pages_of, versions_of
from tallyport.app.store.models import File, Version
from tallyport.app.web.documents.record import address_of, posted_version
from tallyport.app.web.documents.second_reading import second_reading
from tallyport.app.web.documents.sheets import sheets_of
from tallyport.app.web.inputs import posted_number, required_number
from tallyport.app.web.pages import Request, get_visible, is_partial, page
from tallyport.core.access import Right
from tallyport.core.states import FINISHED, IN_PROGRESS, FileState, VersionState

_MOST_OFFERED = 12


@page(Right.REVIEW)
def file(request: Request, file_id: int) -> HttpResponse:
    """Leads to the file's first held record, once it has been read."""
    found = _file(request, file_id)
    is_moving = found.state in IN_PROGRESS
    if is_partial(request):
        return HttpResponse(status=204, headers={} if is_moving else {"HX-Refresh": "true"})
    if found.table_id:
        return redirect(f"/review/tables/{found.pk}/")
    versions = versions_of(found)
    version = versions.filter(state=VersionState.NEEDS_REVIEW).first() or versions.first()
    if version and found.state in FINISHED:
        return redirect(address_of(request, version.record_id))
    is_empty = found.state == FileState.NO_RECORDS
    context = {
        **({} if is_moving else second_reading(found, is_open=True)),
        "file": found,
        "is_moving": is_moving,
        "is_empty": is_empty,
        "sheets": sheets_of(found.document)[:1] if is_empty and found.document else [],
    }
    return render(request, "documents/file.html", context)


@page(Right.REVIEW, "POST")
def add(request: Request, file_id: int) -> HttpResponse:
    added = add_record(_file(request, file_id), work=request.work)
    return redirect(address_of(request, added.record_id))


@page(Right.REVIEW)
def pages(request: Request, record_id: int, version_id: int) -> HttpResponse:
    versions = Version.objects.select_related("record", "document")
    version = get_visible(request, versions, "record__partner", record=record_id, pk=version_id)
    own = pages_of(version.document)
    others = page_images(version).exclude(document=version.document_id).defer("page_draft")
    if wanted := request.GET.get("q", "").replace("\0", "").strip():
        others = others.filter(name__icontains=wanted)
    # Pages of one flyer are mostly sent together, one after the other.
    same_card = Case(When(delivery=own[0].delivery_id, then=0), default=1)
    nearest = others.order_by(same_card, Abs(F("id") - own[0].pk))[:_MOST_OFFERED]
    context = {"version": version, "own": own, "others": nearest, "wanted": wanted}
    part = "other_pages" if is_partial(request) else "pages"
    return render(request, f"documents/{part}.html", context)


@page(Right.REVIEW, "POST")
def arrange(request: Request, record_id: int) -> HttpResponse:
    version = posted_version(request, record_id)
    file_ids = [required_number(entry) for entry in request.POST.getlist("page")]
    arrange_pages(version, file_ids, revision=posted_number(request, "revision"), work=request.work)
    return redirect("review_file", file_ids[0])


def _file(request: Request, file_id: int) -> File:
    return get_visible(request, File.objects.all(), "delivery__partner", pk=file_id)
