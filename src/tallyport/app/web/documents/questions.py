"""Two questions that are not about how a file was read: is this that record, and does it hold?"""

from __future__ import annotations

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tallyport.app.actions import identify, reconfirm, review
from tallyport.app.store.models import Record
from tallyport.app.web.documents.record import address_of, onward, posted_version
from tallyport.app.web.inputs import garbled, posted_number
from tallyport.app.web.pages import Request, back, get_visible, page
from tallyport.core.access import Right
from tallyport.core.states import VersionState


@page(Right.REVIEW, "POST")
def same_or_separate(request: Request, record_id: int) -> HttpResponse:
    version, revision = posted_version(request, record_id), posted_number(request, "revision")
    if "same_as" in request.POST:
        other = get_visible(request, Record.objects.all(), pk=posted_number(request, "same_as"))
        version = identify.merge(version, into=other, revision=revision, work=request.work)
    else:
        version = identify.keep_apart(version, revision=revision, work=request.work)
    if version.state == VersionState.NEEDS_REVIEW:
        messages.success(request, _("Saved. It still needs a look before it is published."))
        return redirect(address_of(request, version.record_id))
    messages.success(request, _("Saved."))
    return redirect(onward(request, version, was_held=True))


@page(Right.REVIEW, "POST")
def confirm_or_withdraw(request: Request, record_id: int) -> HttpResponse:
    version, revision = posted_version(request, record_id), posted_number(request, "revision")
    match request.POST.get("what"):
        case "confirm":
            reconfirm.confirm(version, revision=revision, work=request.work)
        case "withdraw":
            review.withdraw(version, why=review.WITHDRAWN, revision=revision, work=request.work)
        case _:
            raise garbled()
    messages.success(request, _("Saved."))
    return back(request)
