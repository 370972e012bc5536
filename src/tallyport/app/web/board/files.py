"""Files going in and coming out."""

from __future__ import annotations

from collections.abc import Sequence

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tallyport.adapters.pack_loader import PackSource, load_pack
from tallyport.app.actions.receive import Receipt
from tallyport.app.actions.retry import retry
from tallyport.app.actions.upload import Upload, upload
from tallyport.app.reports.choices import partners_by_title
from tallyport.app.store.blobs import original_name
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Delivery, File, Partner
from tallyport.app.store.packs import known_pack, known_packs
from tallyport.app.store.storage import storage
from tallyport.app.web.board.card import card_of, opened, right_to_original
from tallyport.app.web.inputs import whole_number
from tallyport.app.web.pages import Request, get_visible, page, visible
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.states import FileState
from tallyport.core.typed_input import parse_date


@page(Right.UPLOAD, "GET", "POST")
def upload_page(request: Request) -> HttpResponse:
    if request.method == "GET":
        cards = visible(request, Delivery.objects.order_by("-id"))
        context = {
            "partners": partners_by_title(request.access),
            "packs": [load_pack(source).schema for source in known_packs().values()],
            "usual": dict(cards.values_list("partner", "pack")[:300][::-1]),
        }
        return render(request, "board/upload.html", context)
    sent = request.POST
    receipts = upload(
        _files_in(request),
        partner=get_visible(
            request, Partner.objects.all(), "pk", pk=whole_number(sent.get("partner"))
        ),
        pack=known_pack(sent.get("pack", "")),
        as_of=parse_date(sent["as_of"], where="As of") if sent.get("as_of") else None,
        work=request.work,
    )
    if news := _repeats(receipts):
        messages.info(request, news)
    return redirect("card", min(receipts, key=lambda one: bool(one.duplicate_of)).file.delivery_id)


@page(Right.UPLOAD, "POST")
def add_to_card(request: Request, card_id: int) -> HttpResponse:
    card = card_of(request, card_id)
    receipts = upload(
        _files_in(request),
        partner=card.partner,
        pack=PackSource(card.pack, card.pack_text),
        as_of=card.as_of,
        card=card,
        work=request.work,
    )
    if all(receipt.duplicate_of for receipt in receipts):
        raise UsageError(_repeats(receipts))
    return opened(request, card_id)


@page(Right.UPLOAD, "POST")
def retry_file(request: Request, file_id: int) -> HttpResponse:
    file = get_visible(request, File.objects.all(), "delivery__partner", pk=file_id)
    if file.state == FileState.FAILED:
        retry(file, work=request.work)
    return opened(request, file.delivery_id)


@page(Right.SEE)
def original(request: Request, file_id: int) -> HttpResponseBase:
    file = get_visible(request, File.objects.all(), "delivery__partner", pk=file_id)
    request.access.require(right_to_original(pack_of(file).schema), file.delivery.partner_id)
    if not file.sha256:
        raise Http404
    return FileResponse(
        storage.open(original_name(file.sha256)),
        as_attachment=True,
        filename=file.name,
        content_type="application/octet-stream",
    )


def _files_in(request: Request) -> list[Upload]:
    return [(file.name or "unnamed", file) for file in request.FILES.getlist("files")]


def _repeats(receipts: Sequence[Receipt]) -> str:
    names = [receipt.name for receipt in receipts if receipt.duplicate_of]
    return _("Already received: %(names)s.") % {"names": ", ".join(names[:10])} if names else ""
