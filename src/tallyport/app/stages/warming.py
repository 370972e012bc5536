"""Loading, as a worker starts, what its first file would otherwise wait for."""

from __future__ import annotations

from contextlib import suppress
from importlib import import_module

from tallyport.adapters.lazy_gazetteer import LazyGazetteer
from tallyport.adapters.readers.pool import ReaderFailedError, Readers
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import File
from tallyport.core.errors import UsageError

_LATEST = 50


def warm_up(readers: Readers) -> None:
    """Only for the kinds of file that came lately, since each kind takes memory of its own.

    A new home gets ready for documents, which take the longer to get ready for.
    """
    latest = File.objects.select_related("delivery__partner").order_by("-id")[:_LATEST]
    files = {file.delivery.pack: file for file in latest}.values()
    # The worker may have stopped meanwhile, and a pack may no longer be installed.
    with suppress(ReaderFailedError, UsageError):
        reads = {pack_of(file).schema.reads: file for file in files}
        if set(reads) != {"tables"}:
            # The first time on a machine this builds the indexes, before the models take memory.
            LazyGazetteer().resolve("Lima", ())
            readers.warm()
            import_module("tallyport.documents.learning")
        if table := reads.get("tables") or reads.get("both"):
            readers.warm(models=False)
            import_module("tallyport.app.stages.tables.normalize").prepare(table)
