"""The inside of a card."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from tallyport.adapters.readers.formats import TABLE_FORMATS
from tallyport.app.reports.tables import table_state
from tallyport.app.store.calendars import Calendars
from tallyport.app.store.lookups import latest_versions
from tallyport.app.store.models import Delivery, Edition, File, LoggedEvent
from tallyport.core.plain import Json
from tallyport.core.schema import Phase
from tallyport.core.states import FINISHED, STOPPED, DeliveryState, Event, FileState, VersionState

_FILES_SHOWN = 300
_HISTORY_SHOWN = 60
_TOLD_OF_FILES = (Event.RECEIVE, Event.HOLD, Event.PUBLISH, Event.FAIL, Event.REFUSE, Event.RETRY)
_FIRST = (FileState.FAILED, FileState.REFUSED, FileState.NEEDS_REVIEW)


@dataclass(frozen=True, slots=True)
class FileRow:
    file: File
    problems: list[Json]

    @property
    def state(self) -> str:
        """A spreadsheet that was rejected or replaced has no records, but not for want of rows."""
        file = self.file
        return (
            table_state(file) if file.table and file.state == FileState.NO_RECORDS else file.state
        )

    @property
    def review_path(self) -> str:
        file = self.file
        if file.state in FINISHED and file.reading and file.reading.format in TABLE_FORMATS:
            return f"/review/tables/{file.pk}/"
        return f"/review/files/{file.pk}/" if file.state in FINISHED else ""


def file_rows(card: Delivery) -> list[FileRow]:
    """What needs a person comes first."""
    every = card.files.select_related("table__dataset", "reading").defer(
        "page_draft", "table__summary"
    )
    files = sorted(every, key=lambda file: (file.state not in _FIRST, file.pk))[:_FILES_SHOWN]
    versions = latest_versions().filter(document__in=[file.document_id for file in files])
    held = list(
        versions.filter(state=VersionState.NEEDS_REVIEW).values_list("document", "problems")
    )
    datasets = [file.table.dataset_id for file in files if file.table]
    editions = Edition.objects.filter(dataset__in=datasets, state=VersionState.NEEDS_REVIEW)
    held_for = dict(editions.values_list("dataset", "problems"))
    rows = []
    for file in files:
        problems = [p for document, own in held if document == file.document_id for p in own]
        if file.state in STOPPED and file.problem:
            problems = [file.problem]
        elif file.state == FileState.NEEDS_REVIEW and file.table:
            problems = held_for.get(file.table.dataset_id, [])
        rows.append(FileRow(file, problems))
    return rows


def history(card: Delivery) -> list[LoggedEvent]:
    """Newest first."""
    about = Q(delivery=card) | Q(file__in=card.files.all(), name__in=_TOLD_OF_FILES)
    events = LoggedEvent.objects.filter(about).select_related("file").defer("file__page_draft")
    return list(events.order_by("-id")[:_HISTORY_SHOWN])


def hours_by_phase(
    card: Delivery, phases: list[Phase], *, now: datetime
) -> list[tuple[Phase, float]]:
    """Working hours so far, with the stay that is still going on."""
    spent = dict(card.spent)
    if card.state == DeliveryState.IN_PHASE:
        left = card.events.exclude(state=card.state, phase=card.phase).last()
        since = card.events.filter(id__gt=left.pk if left else 0).earliest("id").at
        running = Calendars().of(card.partner).hours_between(since, now)
        spent[card.phase] = spent.get(card.phase, 0) + running
    return [(phase, spent.get(phase.name, 0)) for phase in phases]
