"""An exported board as rows of text."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
from django.utils.translation import gettext as _

from tallyport.adapters.readers.books.stored import load_book
from tallyport.adapters.readers.limits import check_size
from tallyport.adapters.readers.pool import READER_VERSION, ReaderFailedError
from tallyport.adapters.readers.sharing import shared_readers
from tallyport.app.actions.managing import require_manager
from tallyport.app.store.blobs import read_book_once, store_original, stored_book
from tallyport.app.store.transitions import Work
from tallyport.core.errors import UsageError
from tallyport.core.printable import printable
from tallyport.core.text import squash

VOCABULARY = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
MOST_ROWS = 5000


@dataclass(frozen=True, slots=True)
class Export:
    headers: list[str]
    rows: dict[int, list[str]]
    """By their number in the file. Empty rows are left out."""

    def likely_columns(self) -> dict[str, int | None]:
        keys = [squash(header) for header in self.headers]
        return {
            use: next((keys.index(key) for key in map(squash, names) if key in keys), None)
            for use, names in VOCABULARY["headers"].items()
        }


def keep_export(stream: IO[bytes], *, work: Work) -> str:
    """The hash by which `load_export` finds it. It is parsed in a child process."""
    require_manager(work.access)
    sha256, size = store_original(stream)
    check_size(size)
    try:
        with shared_readers() as readers:
            read_book_once(sha256, readers=readers)
    except ReaderFailedError as error:
        raise UsageError(_("The file could not be read. Export the board again.")) from error
    load_export(sha256)
    return sha256


def load_export(sha256: str) -> Export:
    book = load_book(stored_book(sha256, reader_version=str(READER_VERSION)))
    cells = max((sheet.cells for sheet in book.sheets), key=lambda cells: cells.size)
    filled = np.flatnonzero(cells.any(axis=1)).tolist()
    if len(filled) > MOST_ROWS + 1:
        message = _("The file has more than %(most)s rows. Import it in parts.")
        raise UsageError(message % {"most": MOST_ROWS})
    texts = [printable(text.replace("\r\n", "\n")).strip() for text in book.values]
    rows = {at + 1: [texts[code] for code in cells[at].tolist()] for at in filled}
    # A title, or Excel's "sep=;", may stand above the header.
    first = next((number for number, row in rows.items() if sum(map(bool, row)) > 1), None)
    if first is None or first == max(rows):
        raise UsageError(_("The file has no cards. It needs a header, and a row for each card."))
    return Export(rows[first], {number: row for number, row in rows.items() if number > first})
