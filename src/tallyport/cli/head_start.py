"""Setting the reader to work on the other core while the application is still loading."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tallyport.adapters.readers.formats import identify
from tallyport.adapters.readers.pool import Readers
from tallyport.core.errors import UsageError
from tallyport.core.problems import RefusedError


def head_start(paths: Sequence[Path], pack: str) -> Readers:
    """On the largest file named, if it is a spreadsheet. The command reports what is wrong."""
    readers = Readers()
    with suppress(OSError, RefusedError, UsageError, ValueError):
        largest = max(filter(Path.is_file, paths), key=lambda path: path.stat().st_size)
        identify(largest, reads="tables")
        readers.warm(models=False)
        # Only now, so that the child is already starting.
        from tallyport.adapters.pack_loader import find_pack, load_pack

        if load_pack(find_pack(pack)).schema.reads != "documents":
            readers.start_book(largest)
    return readers
