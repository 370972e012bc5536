"""The page behind an upload-only link. It knows the link and shows nothing that is stored."""

from __future__ import annotations

from collections.abc import Sequence
from typing import IO, cast

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from tallyport.adapters.readers.limits import MAX_FILE_BYTES, MB
from tallyport.app.actions.upload_links import send_by_link
from tallyport.app.store.models import UploadLink
from tallyport.app.store.secrets import recognise
from tallyport.app.web.pages import public
from tallyport.core.errors import TransitionError, UsageError
from tallyport.core.problems import RefusedError


@public
@require_http_methods(["GET", "HEAD", "POST"])
def send(request: HttpRequest, secret: str) -> HttpResponse:
    link = recognise(UploadLink, secret, now=timezone.now())
    if link is None:
        return render(request, "manage/send_closed.html", status=404)
    if request.method != "POST":
        return render(request, "manage/send.html", {"is_sent": "sent" in request.GET})
    files = request.FILES.getlist("files")
    if not (mistake := _mistake_in(files)):
        try:
            streams = [(file.name or "", cast(IO[bytes], file)) for file in files]
            send_by_link(link, streams, clock=timezone.now)
        except (UsageError, RefusedError, TransitionError):
            # Their messages may name what is stored.
            mistake = _("The files could not be taken. Tell the person who gave you this link.")
        else:
            return redirect(f"{request.path}?sent")
    return render(request, "manage/send.html", {"mistake": mistake}, status=400)


def _mistake_in(files: Sequence[UploadedFile[bytes]]) -> str:
    for file in files:
        facts = {"name": file.name, "most": MAX_FILE_BYTES // MB}
        if not file.size:
            return _("Nothing was sent, because %(name)s is empty.") % facts
        if file.size > MAX_FILE_BYTES:
            return _("Nothing was sent, because %(name)s is larger than %(most)s MB.") % facts
    return "" if files else _("Choose at least one file.")
