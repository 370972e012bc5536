"""Extract: from a file's bytes to its reading."""

from __future__ import annotations

from tallyport.adapters.readers.books.about import count_sheets
from tallyport.adapters.readers.formats import PRINTED, TABLE_FORMATS, identify
from tallyport.adapters.readers.pool import READER_VERSION, Readers
from tallyport.app.stages.progress import move_file
from tallyport.app.store.blobs import original_on_disk, read_book_once, read_once
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import File, Reading
from tallyport.app.store.transitions import Work
from tallyport.core.states import Event, FileState


def extract(*, file: File, readers: Readers, work: Work) -> None:
    reads = pack_of(file).schema.reads
    with original_on_disk(file.sha256) as original:
        format = identify(original, reads=reads)
    if format in TABLE_FORMATS:
        # The next stages' libraries and vocabulary load while the child reads ahead.
        from tallyport.app.stages.tables.normalize import prepare

        prepare(file)
        pages = count_sheets(read_book_once(file.sha256, readers=readers))
    else:
        reading = read_once(file.sha256, readers=readers)
        pages = len(reading.pages or (reading.cells.grids if reading.cells else ()))
        if reads == "both":
            from tallyport.app.stages.tables.printed import keep_printed_tables

            format = PRINTED if keep_printed_tables(file, reading, readers=readers) else format
    # One pack may read as a table the text that another reads as a document.
    stored, _ = Reading.objects.get_or_create(
        sha256=file.sha256,
        reader_version=str(READER_VERSION),
        format=format,
        defaults={"pages": pages},
    )
    if file.state == FileState.RECEIVED or file.reading_id != stored.pk:
        move_file(file, Event.EXTRACT, work=work, reading=stored)
