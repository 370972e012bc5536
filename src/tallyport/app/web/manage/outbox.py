from __future__ import annotations

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from tallyport.app.actions.outbox import send_again
from tallyport.app.store.models import Destination
from tallyport.app.web.manage.shared import managing
from tallyport.app.web.pages import Request, back


@managing("POST")
def retry(request: Request, destination_id: int) -> HttpResponse:
    destination = get_object_or_404(Destination, pk=destination_id)
    send_again(destination, work=request.work, everything="everything" in request.POST)
    if destination.paused_at:
        messages.success(request, _("Sending will start when the destination is resumed."))
    else:
        messages.success(request, _("Sending will start in a moment."))
    return back(request)
