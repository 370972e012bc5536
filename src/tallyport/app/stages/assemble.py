"""Assemble, the end of normalizing for page images: pages of one document are read together."""

from __future__ import annotations

import threading
from collections import defaultdict

import structlog
from django.db.models import Exists, OuterRef, QuerySet

from tallyport.adapters.readers.pool import Readers
from tallyport.app.stages.documents import store_document
from tallyport.app.stages.normalize import part_of, read_drafts
from tallyport.app.stages.progress import FOLLOWS_VERSIONS, stop_file
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import File, Version
from tallyport.app.store.transitions import Work
from tallyport.core.draft import Draft
from tallyport.core.errors import TransitionError
from tallyport.core.pages import group_pages
from tallyport.core.plain import load_draft
from tallyport.core.states import LIVE, UNREAD, Event, FileState

log = structlog.get_logger(__name__)

# Two at once could each miss the page that the other is storing.
_one_at_a_time = threading.Lock()


def ready_pages() -> QuerySet[File]:
    """Page images whose delivery has no file left to read."""
    unread = File.objects.filter(delivery=OuterRef("delivery"), state__in=UNREAD)
    return File.objects.filter(~Exists(unread), state=FileState.AWAITING_PAGES)


def assemble(*, file: File, readers: Readers, work: Work) -> None:
    """Take all the pages that are ready with this one, so that no job's timing matters."""
    own = {"delivery__partner": file.delivery.partner_id, "delivery__pack": file.delivery.pack}
    pack = pack_of(file)
    with _one_at_a_time:
        drafts: dict[int, Draft] = {}
        for page, draft in ready_pages().filter(**own).values_list("id", "page_draft").iterator():
            drafts[page] = load_draft(draft, pack.schema)
        new = list(drafts)
        earlier = defaultdict(list)
        rows = _open_pages().filter(**own).values_list("id", "document", "page_draft")
        for page, document, draft in rows.iterator():
            drafts[page] = load_draft(draft, pack.schema)
            earlier[document].append(page)
        for pages in group_pages(new, drafts=drafts, pack=pack, earlier=list(earlier.values())):
            own_work = Work(work.actor, clock=work.clock)
            _store(pages, alone=drafts[pages[0]], readers=readers, work=own_work)


def _open_pages() -> QuerySet[File]:
    """Page images of earlier documents that still stand, and so may be joined."""
    live = Version.objects.filter(document=OuterRef("document"), state__in=LIVE)
    return File.objects.filter(Exists(live), state__in=FOLLOWS_VERSIONS, page_draft__isnull=False)


def _store(pages: list[int], *, alone: Draft, readers: Readers, work: Work) -> None:
    found = File.objects.in_bulk(pages)
    files = [found[page] for page in pages]
    try:
        if len(files) == 1:
            drafts = [alone]
        else:
            drafts = read_drafts([part_of(file, readers=readers) for file in files], file=files[0])
        store_document(files, drafts, work=work)
    except TransitionError:
        raise
    except Exception as error:
        # One document's trouble must not hold up the others in this job.
        log.exception("stage_error", stage=work.actor, subject=files[0].ref)
        for file in File.objects.filter(pk__in=pages, state=FileState.AWAITING_PAGES):
            message = f"Its pages could not be read together: {error}"
            stop_file(file, Event.FAIL, code="stage_failed", message=message, work=work)
