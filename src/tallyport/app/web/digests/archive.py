"""Reading digests in the application."""

from __future__ import annotations

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tallyport.app.actions.digest_mail import mail_again
from tallyport.app.reports.digest.content import gist, heading, shown_to
from tallyport.app.reports.digest.readers import digests_for
from tallyport.app.web.manage.shared import managing
from tallyport.app.web.pages import Request, page
from tallyport.core.access import Right

_PAGE_SIZE = 20


@page(Right.SEE)
def digests(request: Request) -> HttpResponse:
    listed = Paginator(digests_for(request.user), _PAGE_SIZE).get_page(request.GET.get("page"))
    rows = [(one, heading(one), gist(shown_to(request.access, one))) for one in listed]
    return render(request, "digests/list.html", {"listed": listed, "rows": rows})


@page(Right.SEE)
def digest(request: Request, digest_id: int) -> HttpResponse:
    found = get_object_or_404(digests_for(request.user), pk=digest_id)
    mails = list(found.mails.all()) if request.access.manages_everything else []
    facts = {
        "digest": found,
        "heading": heading(found),
        "parts": shown_to(request.access, found),
        "mails": mails,
        "missed": any(mail.error for mail in mails),
    }
    return render(request, "digests/digest.html", facts)


@managing("POST")
def again(request: Request, digest_id: int) -> HttpResponse:
    if mail_again(get_object_or_404(digests_for(request.user), pk=digest_id), work=request.work):
        messages.success(request, _("It will be mailed again in a moment."))
    return redirect("digest", digest_id=digest_id)
