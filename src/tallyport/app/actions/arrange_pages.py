"""Saying which page images make one document, and in what order. The worker reads them."""

from __future__ import annotations

from collections.abc import Sequence

from django.db.models import QuerySet

from tallyport.app.actions.review import require_unchanged
from tallyport.app.stages.arrangements import keep_arrangement
from tallyport.app.stages.progress import move_file
from tallyport.app.store.lookups import pages_of
from tallyport.app.store.models import File, Version
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.problems import RefusedError
from tallyport.core.reading import SET_AS_TEXT
from tallyport.core.states import FINISHED, Event

_WHOLE_DOCUMENTS = ("pdf", *SET_AS_TEXT)


def page_images(version: Version) -> QuerySet[File]:
    """The pictures that could be pages of this version's document."""
    return File.objects.filter(
        delivery__partner=version.record.partner_id,
        delivery__pack=version.record.pack,
        state__in=FINISHED,
        document__isnull=False,
        reading__pages=1,
    ).exclude(reading__format__in=_WHOLE_DOCUMENTS)


def arrange_pages(version: Version, file_ids: Sequence[int], *, revision: int, work: Work) -> None:
    """A page left out stands alone. A page taken from another document leaves the rest of it."""
    work.access.require(Right.REVIEW, version.record.partner_id)
    if not file_ids or len(set(file_ids)) < len(file_ids):
        raise UsageError("Choose at least one page, and each page once.")
    with partner_transaction(version.record.partner_id):
        require_unchanged(version, revision)
        before = pages_of(version.document)
        involved = {*file_ids, *(page.pk for page in before)}
        found = page_images(version).in_bulk(involved)
        if found.keys() != involved or any(p.document_id != version.document_id for p in before):
            raise RefusedError("not_pages", "Some of these pages cannot be moved now. Look again.")
        pages = [found[file_id] for file_id in file_ids]
        if pages == before:
            return
        others = {page.document for page in pages} - {version.document}
        documents = [
            pages,
            *([page] for page in before if page not in pages),
            *([page for page in pages_of(other) if page not in pages] for other in others if other),
        ]
        for files in documents:
            keep_arrangement(files, work=work)
            for file in files:
                move_file(file, Event.AWAIT_PAGES, work=work, reason="its pages were arranged")
