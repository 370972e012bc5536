"""A page's picture and its words."""

from __future__ import annotations

import threading
from contextlib import ExitStack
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


class _Painter:
    """Keeps the readers between pages. With no worker here, their memory is freed when idle."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held = ExitStack()
        self._timer: threading.Timer | None = None

    def draw(self, path: Path, number: int) -> bytes:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            with self._held.pop_all():
                readers = self._held.enter_context(shared_readers())
            try:
                return readers.draw(path, number)
            finally:
                self._timer = threading.Timer(_IDLE_SECONDS, self._rest)
                self._timer.daemon = True
                self._timer.start()

    def _rest(self) -> None:
        with self._lock:
            self._held.close()


_painter = _Painter()


@page(Right.REVIEW)
def picture(request: Request, file_id: int, number: int) -> HttpResponse:
    file = _file_with_page(request, file_id, number)
    if not picture_address(file):
        raise Http404
    name = picture_name(file.sha256, str(number))
    try:
        content = read_into(name, file.sha256, lambda path: _painter.draw(path, number))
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
