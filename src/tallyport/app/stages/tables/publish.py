"""Publish: a validated edition becomes its dataset's standing one, and teaches its layouts."""

from __future__ import annotations

from tallyport.app.stages.progress import move_file
from tallyport.app.stages.tables.editions import files_in, was_published
from tallyport.app.store.layouts import add_layout
from tallyport.app.store.models import Dataset, Edition, File
from tallyport.app.store.transitions import Work, move, partner_transaction
from tallyport.core.states import Event, FileState, VersionState
from tallyport.core.table_summary import TableSummary


def publish(*, file: File, work: Work) -> None:
    with partner_transaction(file.delivery.partner_id):
        file.refresh_from_db()
        if file.table is None or file.state != FileState.VALIDATED:
            return
        if edition := file.table.dataset.editions.filter(state=VersionState.VALIDATED).last():
            publish_edition(edition, work=work)
        else:
            move_file(file, Event.NORMALIZE, work=work, reason="its dataset changed meanwhile")


def publish_edition(edition: Edition, *, work: Work) -> None:
    dataset = edition.dataset
    old = dataset.editions.filter(state=VersionState.PUBLISHED).first()
    was_up = set(old.shares.values_list("table__file", flat=True)) if old else set()
    if old:
        move(old, Event.SUPERSEDE, work=work, reason=f"by {edition.ref}")
    move(edition, Event.PUBLISH, work=work)
    Dataset.objects.filter(pk=dataset.pk).update(published=edition)
    tables = [share.table for share in edition.shares.select_related("table__file")]
    kept, newest = {table.file_id for table in tables}, tables[-1].file
    for file in files_in(dataset):
        if file.pk in kept and file.state == FileState.VALIDATED:
            move_file(file, Event.PUBLISH, work=work)
        elif file.pk not in kept and file.state in (FileState.VALIDATED, FileState.PUBLISHED):
            event = Event.PUBLISH if was_published(file) else Event.FIND_NOTHING
            move_file(
                file, event, work=work, reason=f"replaced by {newest.ref}", replaced_by=newest
            )
    taught = [
        add_layout(
            TableSummary.model_validate(table.summary).layout,
            partner_id=dataset.partner_id,
            pack=dataset.pack,
            work=work,
            reason=f"from {table.file.ref} ({table.file.name})",
        )
        for table in tables
        if table.file_id not in was_up or table.file.rulings.exists()
    ]
    if any(taught):
        read_held_again(dataset.partner_id, dataset.pack, work=work, reason="a layout was learnt")
    _check_later_again(dataset, work=work)


def read_held_again(partner_id: int, pack: str, *, work: Work, reason: str) -> None:
    held = File.objects.filter(
        state=FileState.NEEDS_REVIEW,
        table__dataset__partner=partner_id,
        table__dataset__pack=pack,
    )
    for file in held:
        move_file(file, Event.EXTRACT, work=work, reason=reason)


def _check_later_again(dataset: Dataset, *, work: Work) -> None:
    """A later one may be held only for how it compared with what this one replaces."""
    if dataset.as_of is None:
        return
    later = File.objects.filter(
        state=FileState.NEEDS_REVIEW,
        table__dataset__partner=dataset.partner_id,
        table__dataset__pack=dataset.pack,
        table__dataset__as_of__gt=dataset.as_of,
    )
    for file in later:
        move_file(file, Event.NORMALIZE, work=work, reason=f"{dataset.ref} was published")
