from __future__ import annotations

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from tallyport.app.actions.erasing import ask_to_erase
from tallyport.app.store.models import Partner
from tallyport.app.web.manage.shared import managing
from tallyport.app.web.pages import Request


@managing("POST")
def erase_partner(request: Request, partner_id: int) -> HttpResponse:
    partner, given = get_object_or_404(Partner, pk=partner_id), request.POST
    typed, abandon = given.get("confirm", ""), "abandon_copies" in given
    ask_to_erase(partner, typed=typed, abandon_copies=abandon, work=request.work)
    messages.success(
        request, _("The partner is being erased. It leaves this list when that is done.")
    )
    return redirect("manage_partners")
