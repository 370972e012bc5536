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


def was_published(file: File) -> bool:
    return file.tables.filter(shares__edition__events__state=VersionState.PUBLISHED).exists()


def carry_on_without(dataset: Dataset, left: File, *, work: Work, reason: str) -> None:
    """An edition with the file's rows comes down at once, and what it replaced comes back."""
    dataset.refresh_from_db()
    standing, waiting = counted_tables(dataset)
    was_up = bool(dataset.published and len(standing) < dataset.published.shares.count())
    retire_editions(dataset, Event.WITHDRAW, work=work, reason=reason, published_too=was_up)
    for table in [table for table, _ in standing] + waiting:
        if table.file.state in WAITING or (was_up and table.file.state == FileState.PUBLISHED):
            move_file(table.file, Event.NORMALIZE, work=work, reason=reason)
    replaced = File.objects.filter(
        table__dataset=dataset, state=FileState.PUBLISHED, replaced_by__delivery=left.delivery_id
    )
    for file in replaced if was_up else []:
        move_file(file, Event.NORMALIZE, work=work, reason=reason, replaced_by=None)
    # Those that came with it may be held only because it could not be placed.
    held = File.objects.filter(
        delivery=left.delivery_id, state=FileState.NEEDS_REVIEW, table__dataset__as_of__isnull=False
    )
    for file in held.exclude(pk=left.pk) if dataset.as_of is None else []:
        move_file(file, Event.NORMALIZE, work=work, reason=reason)
