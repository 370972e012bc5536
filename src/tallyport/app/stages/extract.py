"""Extract: from a file's bytes to its reading."""

from __future__ import annotations

from tallyport.adapters.readers.pool import READER_VERSION, Readers
from tallyport.app.stages.progress import move_file
from tallyport.app.store.blobs import read_once
from tallyport.app.store.models import File, Reading
from tallyport.app.store.transitions import Work
from tallyport.core.states import Event, FileState


def extract(*, file: File, readers: Readers, work: Work) -> None:
    reading = read_once(file.sha256, readers=readers)
    stored, _ = Reading.objects.get_or_create(
        sha256=file.sha256,
        reader_version=str(READER_VERSION),
        defaults={"format": reading.format, "pages": len(reading.pages)},
    )
    if file.state == FileState.RECEIVED or file.reading_id != stored.pk:
        move_file(file, Event.EXTRACT, work=work, reading=stored)
