"""Assemble, the end of normalizing for page images: pages of one document are read together."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

import structlog
from django.db.models import Exists, OuterRef, Q, QuerySet

from tallyport.adapters.readers.pool import Readers
from tallyport.app.stages.arrangements import arrangement_of, is_arranged
from tallyport.app.stages.lost_pages import draft_alone, gone_hashes
from tallyport.app.stages.normalize import part_of, read_drafts
from tallyport.app.stages.progress import FOLLOWS_VERSIONS, stop_file
from tallyport.app.stages.second_reader.ahead import store_if_answered
from tallyport.app.stages.second_reader.wanted import store_or_hand_over
from tallyport.app.store.locks import locked
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import File, Version
from tallyport.app.store.outages import raise_if_blameless
from tallyport.app.store.transitions import Work
from tallyport.core.draft import Draft
from tallyport.core.pages import group_pages
from tallyport.core.states import HAS_READING, LIVE, UNREAD, Event, FileState

log = structlog.get_logger(__name__)


def ready_pages() -> QuerySet[File]:
    """Page images with no file left to read in their delivery, or among their former pages."""
    unread = File.objects.filter(state__in=UNREAD)
    return File.objects.filter(
        ~Exists(unread.filter(delivery=OuterRef("delivery"))),
        ~Exists(unread.filter(document=OuterRef("document"))),
        state=FileState.AWAITING_PAGES,
    )


def assemble(*, file: File, readers: Readers, work: Work) -> None:
    """Take all the pages that are ready with this one, so that no job's timing matters."""
    own = {"delivery__partner": file.delivery.partner_id, "delivery__pack": file.delivery.pack}
    pack = pack_of(file)
    # Two at once could each miss the page that the other is storing.
    with locked(f"pages-{file.delivery.partner_id}"):
        for pages in _arranged(ready_pages().filter(is_arranged(), **own)):
            _store(pages, readers=readers, work=Work(work.actor, clock=work.clock))
        drafts: dict[int, Draft] = {}
        new, earlier = [], defaultdict(list)
        gone = gone_hashes(file.delivery.partner_id, file.delivery.pack)
        pool = (ready_pages() | _open_pages()).filter(~is_arranged(), **own)
        for page in pool.select_related("delivery").iterator(100):
            # Candidates are the bulk of a draft, and thousands of drafts may be held here.
            drafts[page.pk] = replace(draft_alone(page), candidates=[])
            if page.state == FileState.AWAITING_PAGES:
                new.append(page.pk)
            elif page.state == FileState.AWAITING_MODEL:
                earlier["consultation", page.consultation_id].append(page.pk)
            elif page.sha256 not in gone:
                earlier["document", page.document_id].append(page.pk)
        for pages in group_pages(new, drafts=drafts, pack=pack, earlier=list(earlier.values())):
            _store(pages, readers=readers, work=Work(work.actor, clock=work.clock))


def _arranged(ready: QuerySet[File]) -> list[list[int]]:
    """The documents that people made of these pages, less any page that has since stopped."""
    wanted = dict.fromkeys(tuple(arrangement_of(page.pk)) for page in ready.order_by("id"))
    usable = File.objects.filter(state__in=HAS_READING - UNREAD)
    return [[page for page in pages if usable.filter(pk=page).exists()] for pages in wanted]


def _open_pages() -> QuerySet[File]:
    """Page images of earlier documents that still stand or are with a model, and may be joined."""
    live = Version.objects.filter(document=OuterRef("document"), state__in=LIVE)
    stands = Q(Exists(live), state__in=FOLLOWS_VERSIONS) | Q(state=FileState.AWAITING_MODEL)
    return File.objects.filter(stands, page_draft__isnull=False)


def _store(pages: list[int], *, readers: Readers, work: Work) -> None:
    found = File.objects.select_related("delivery__partner").in_bulk(pages)
    files = [found[page] for page in pages]
    try:
        if len(files) == 1 and store_if_answered(files[0], work=work):
            return
        if len(files) == 1 and files[0].page_draft:
            drafts = [draft_alone(files[0])]
        else:
            drafts = read_drafts([part_of(file, readers=readers) for file in files], file=files[0])
        store_or_hand_over(files, drafts, work=work)
    except Exception as error:
        raise_if_blameless(error)
        # One document's trouble must not hold up the others in this job.
        log.exception("stage_error", stage=work.actor, subject=files[0].ref)
        for file in File.objects.filter(pk__in=pages, state=FileState.AWAITING_PAGES):
            message = f"Its pages could not be read together: {error}"
            stop_file(file, Event.FAIL, code="stage_failed", message=message, work=work)
