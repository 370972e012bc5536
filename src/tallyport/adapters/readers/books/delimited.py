"""CSV, TSV and other text with a separator."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from itertools import islice
from pathlib import Path

import chardet

from tallyport.adapters.readers.books.gathering import Gatherer
from tallyport.core.problems import RefusedError
from tallyport.tables.book import Book

# Left to all that it knows, the detector takes Portuguese capitals for Thai.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_SEPARATORS = "\t;|,"
_SAMPLED_LINES = 300


def open_text(path: Path) -> io.TextIOWrapper:
    content = path.read_bytes()
    found = chardet.detect(content, max_bytes=len(content), include_encodings=_ENCODINGS)
    return io.TextIOWrapper(io.BytesIO(content), found["encoding"], "replace", newline="")


def read_delimited(path: Path) -> Book:
    gatherer = Gatherer()
    with open_text(path) as stream:
        sample = list(islice(stream, _SAMPLED_LINES))
        stream.seek(0)
        declared = re.fullmatch(r'"?sep=(.)"?\s*', sample[0]) if sample else None
        separator = declared[1] if declared else max(_SEPARATORS, key=lambda s: _fit(sample, s))
        rows = csv.reader(stream, delimiter=separator, skipinitialspace=True)
        try:
            gatherer.add_sheet("", rows)
        except csv.Error as error:
            raise _open_quote(f"before line {rows.line_num:,}") from error
    book = gatherer.book("csv")
    swallowed = book.values.filter(book.values.str.contains("[\r\n]"))
    width = book.sheets[0].cells.shape[1]
    for text in swallowed:
        if width > 2 and any(line.count(separator) == width - 1 for line in text.splitlines()[1:]):
            raise _open_quote(f'at "{text.splitlines()[0][:40]}"')
    return book


def _fit(lines: list[str], separator: str) -> tuple[float, int]:
    """The separator is the one that gives most lines the same number of cells."""
    try:
        rows = [row for row in csv.reader(lines, delimiter=separator) if any(row)]
    except csv.Error:
        return 0, 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    # Decimal commas split rows evenly too, but leave another separator inside the cells.
    others = set(_SEPARATORS) - {separator, ","}
    unsplit = sum(len(re.findall(f"[{''.join(others)}]", "".join(row))) >= len(row) for row in rows)
    even = max(widths.values(), default=0)
    return (even + 0.5 * widths.total() - unsplit, -_SEPARATORS.index(separator))


def _open_quote(where: str) -> RefusedError:
    return RefusedError(
        "open_quote",
        f"A quotation mark {where} is never closed, so the rows after it run into one cell. "
        "Remove the mark, or ask for the file again.",
    )
