from __future__ import annotations

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from pydantic import ValidationError

from tallyport.adapters.pack_loader import load_pack
from tallyport.adapters.readers.limits import MB
from tallyport.app.actions import configure
from tallyport.app.store.models import Layout, Partner
from tallyport.app.web.manage.shared import managing, pack_or_404
from tallyport.app.web.pages import Request
from tallyport.core.errors import UsageError
from tallyport.core.layouts import TableLayout


@managing()
def download(request: Request, layout_id: int) -> HttpResponse:
    layout = get_object_or_404(Layout, pk=layout_id, content__isnull=False)
    name = f"{layout.partner.slug}-layout-{layout.number}.{layout.version}.json"
    return JsonResponse(
        layout.content,
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@managing("POST")
def load(request: Request, partner_id: int, pack: str) -> HttpResponse:
    partner, rules = get_object_or_404(Partner, pk=partner_id), load_pack(pack_or_404(pack))
    content = b"".join(file.read(MB) for file in request.FILES.getlist("layout")[:1])
    try:
        layout = TableLayout.model_validate_json(content.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        message = _("This file is not a layout. Choose one that was downloaded from Tallyport.")
        raise UsageError(message) from error
    added = configure.import_layout(partner.slug, rules, layout, work=request.work)
    messages.success(request, _("Imported.") if added else _("This layout is already stored."))
    return redirect("manage_partner_pack", partner_id=partner.pk, pack=pack)


@managing("POST")
def forget(request: Request, layout_id: int) -> HttpResponse:
    layout = get_object_or_404(Layout, pk=layout_id)
    rules = load_pack(pack_or_404(layout.pack))
    configure.forget_layout(layout.partner, rules, layout.number, work=request.work)
    return redirect("manage_partner_pack", partner_id=layout.partner_id, pack=layout.pack)
