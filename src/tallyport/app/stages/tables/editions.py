"""Which tables make up a dataset, and its editions."""

from __future__ import annotations

from django.db.models import QuerySet

from tallyport.app.stages.progress import move_file
from tallyport.app.store.models import Dataset, Edition, File, Table
from tallyport.app.store.rulings import is_rejected
from tallyport.app.store.transitions import Work, move
from tallyport.core.states import LIVE, UNDECIDED, Event, FileState, VersionState

WAITING = (FileState.NORMALIZED, FileState.NEEDS_REVIEW, FileState.VALIDATED)


def files_in(dataset: Dataset) -> QuerySet[File]:
    files = File.objects.filter(table__dataset=dataset, replaced_by=None)
    return files.select_related("delivery", "table").order_by("id")


def counted_tables(dataset: Dataset) -> tuple[list[tuple[Table, list[str]]], list[Table]]:
    """The latest tables of the published files, each with what it lost; and the other files'."""
    files = {file.pk: file for file in files_in(dataset) if not is_rejected(file)}
    shares = dataset.published.shares.select_related("table") if dataset.published else []
    standing = [
        (file.table, share.without)
        for share in shares
        if (file := files.pop(share.table.file_id, None)) and file.table
    ]
    waiting = [file.table for file in files.values() if file.table and file.state in WAITING]
    return standing, waiting


def previous_edition(dataset: Dataset) -> Edition | None:
    """The published one with the latest earlier date."""
    if dataset.as_of is None:
        return None
    earlier = Edition.objects.filter(
        state=VersionState.PUBLISHED,
        dataset__partner=dataset.partner_id,
        dataset__pack=dataset.pack,
        dataset__as_of__lt=dataset.as_of,
    )
    return earlier.order_by("dataset__as_of", "id").last()


def retire_editions(
    dataset: Dataset, event: Event, *, work: Work, reason: str, published_too: bool = False
) -> None:
    for edition in dataset.editions.filter(state__in=LIVE if published_too else UNDECIDED):
        is_up = edition.state == VersionState.PUBLISHED
        own = Event.SUPERSEDE if event is Event.WITHDRAW and not is_up else event
        move(edition, own, work=work, reason=reason)
    if published_too:
        dataset.published = None
        dataset.save(update_fields=["published"])


def carry_on_without(dataset: Dataset, *, work: Work, reason: str) -> None:
    """After a file has left it: with none left it is taken down, and else checked again."""
    dataset.refresh_from_db()
    standing, waiting = counted_tables(dataset)
    retire_editions(dataset, Event.WITHDRAW, work=work, reason=reason, published_too=not standing)
    is_whole = dataset.published and len(standing) == dataset.published.shares.count()
    for table in waiting + ([] if is_whole else [table for table, _ in standing]):
        if table.file.state in (*WAITING, FileState.PUBLISHED):
            move_file(table.file, Event.NORMALIZE, work=work, reason=reason)
