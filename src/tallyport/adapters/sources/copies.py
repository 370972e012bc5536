"""A whole copy of an item on the local disk, within the size limit."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from tallyport.adapters.readers import limits
from tallyport.adapters.sources.port import ItemError
from tallyport.core.printable import one_line


def check_item_size(name: str, size: int | None) -> None:
    if size and size > limits.MAX_FILE_BYTES:
        raise ItemError(
            f'The file "{one_line(name)}" is larger than {limits.MAX_FILE_BYTES // limits.MB} MB. '
            "Ask for a smaller copy, or for it in parts."
        )


@contextmanager
def whole_copy(name: str, chunks: Iterable[bytes]) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() as copy:
        for chunk in chunks:
            check_item_size(name, copy.tell() + len(chunk))
            copy.write(chunk)
        copy.seek(0)
        yield copy
