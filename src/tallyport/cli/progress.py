"""The progress bar, on standard error and only in a terminal."""

from __future__ import annotations

from collections.abc import Collection

from django.db.models import Q
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from tallyport.adapters.readers.pool import Readers
from tallyport.app.queue.settle import settle
from tallyport.app.queue.teaching import teach
from tallyport.app.store.models import File, Retry
from tallyport.cli.terminal import err
from tallyport.core.states import IN_PROGRESS


def progress_bar() -> Progress:
    return Progress(
        TextColumn("{task.description}"),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=err,
        transient=True,
        refresh_per_second=2,
        redirect_stdout=False,
        disable=not err.is_terminal,
    )


def settle_the_rest(partners: Collection[str]) -> None:
    """An outcome or a lesson may send the partner's other files down the line again, and so on."""
    moving = File.objects.filter(
        Q(table__isnull=False) | Q(pk__in=Retry.objects.exclude(sent_at=None).values("file")),
        state__in=IN_PROGRESS,
        delivery__partner__slug__in=partners,
    )
    while True:
        teach(partners)
        if not (files := list(moving.all())):
            return
        settle_with_progress(files)


def settle_with_progress(files: Collection[File], *, readers: Readers | None = None) -> None:
    total = len(files)
    with progress_bar() as bar:
        task = bar.add_task("Reading", total=total)

        def show(unread: int, unsettled: int) -> None:
            description = "Reading" if unread else "Checking"
            bar.update(task, description=description, completed=total - (unread or unsettled))

        settle(files, on_progress=show, started=readers)
