"""A page's picture and its words."""

from __future__ import annotations

from pathlib import Path

import structlog
from django.db.models import Q
from django.http import Http404, HttpResponse, JsonResponse

from tallyport.adapters.readers.formats import PRINTED
from tallyport.adapters.readers.pool import ReaderFailedError
from tallyport.adapters.readers.sharing import shared_readers
from tallyport.app.store.blobs import picture_name, read_into
from tallyport.app.store.models import File
from tallyport.app.web.documents.sheets import pages_in, picture_address
from tallyport.app.web.pages import Request, get_visible, page
from tallyport.core.access import Right
from tallyport.core.problems import RefusedError

log = structlog.get_logger(__name__)

_IDLE_SECONDS = 300
_KEEP = {"Cache-Control": "private, max-age=3600"}


def _draw(path: Path, number: int) -> bytes:
    """The readers are kept between pages. With no worker here, their memory is freed when idle."""
    with shared_readers(linger=_IDLE_SECONDS) as readers:
        return readers.draw(path, number)


@page(Right.REVIEW)
def picture(request: Request, file_id: int, number: int) -> HttpResponse:
    file = _file_with_page(request, file_id, number)
    if not picture_address(file):
        raise Http404
    name = picture_name(file.sha256, str(number))
    try:
        content = read_into(name, file.sha256, lambda path: _draw(path, number))
    except (RefusedError, ReaderFailedError) as error:
        # The review page then shows the text instead.
        log.warning("page_not_drawn", subject=file.ref, page=number, cause=str(error))
        raise Http404 from error
    return HttpResponse(content, content_type="image/jpeg", headers=_KEEP)


@page(Right.REVIEW)
def words(request: Request, file_id: int, number: int) -> HttpResponse:
    pages = pages_in(_file_with_page(request, file_id, number))
    if not pages:
        raise Http404
    lines = pages[number - 1].lines
    listed = [
        {
            "bold": line.bold,
            "size": line.size,
            "words": [[word.text, *word.box] for word in line.words],
            "struck": [index for index, word in enumerate(line.words) if word.struck],
        }
        for line in lines
    ]
    return JsonResponse({"lines": listed})


def _file_with_page(request: Request, file_id: int, number: int) -> File:
    files = File.objects.select_related("reading").filter(
        Q(document__isnull=False) | Q(reading__format=PRINTED)
    )
    file = get_visible(request, files.defer("page_draft"), "delivery__partner", pk=file_id)
    if file.document_id is None:
        # As for the cells of a table, any of which may be personal.
        request.access.require(Right.SEE_PERSONAL)
    if not (file.reading and 1 <= number <= file.reading.pages):
        raise Http404
    return file
