"""CSV, TSV and other text with a separator."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections import Counter, deque
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from tallyport.adapters.readers import limits
from tallyport.adapters.readers.books.gathering import Gatherer
from tallyport.adapters.readers.books.regular import read_if_regular
from tallyport.adapters.readers.formats import without_stray_zeros
from tallyport.core.problems import RefusedError
from tallyport.tables.book import Book

# Left to all that it knows, the detector takes Portuguese capitals for Thai.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_SEPARATORS = "\t;|,"
_SAMPLED_LINES = 300
_STEP = 1 << 16


def in_utf8(path: Path) -> bytes:
    content = without_stray_zeros(path.read_bytes())
    if _is_utf8(content):
        return content.removeprefix(codecs.BOM_UTF8)
    import chardet  # On demand, as most files are in UTF-8.

    found = chardet.detect(content, max_bytes=len(content), include_encodings=_ENCODINGS)
    return content.decode(found["encoding"] or "cp1252", "replace").encode()


def _is_utf8(content: bytes) -> bool:
    """Zeros mean UTF-16, whose Latin text would pass. In steps, so that no copy is made."""
    steps = (content[start : start + _STEP] for start in range(0, len(content), _STEP))
    try:
        deque(codecs.iterdecode(steps, "utf-8"), 0)
    except UnicodeDecodeError:
        return False
    return b"\0" not in content


def read_delimited(path: Path) -> Book:
    content, gatherer = in_utf8(path), Gatherer()
    _check_line_ends(content)
    stream = io.TextIOWrapper(io.BytesIO(content), "utf-8", newline="")
    sample = list(islice(stream, _SAMPLED_LINES))
    declared = re.fullmatch(r'"?sep=([\t;|,:^~])"?\s*', sample[0]) if sample else None
    separator = declared[1] if declared else _separator_of(sample)
    if coded := read_if_regular(content, separator):
        gatherer.add_coded_sheet("", *coded)
    else:
        rows = csv.reader(chain(sample, stream), delimiter=separator, skipinitialspace=True)
        try:
            gatherer.add_sheet("", rows)
        except csv.Error as error:
            raise _open_quote(f"before line {rows.line_num:,}") from error
    book = gatherer.book("csv")
    _check_quotes(book, content, separator)
    return replace(book, ends_abruptly=_ends_abruptly(content, separator))


def regular_lines(lines: list[str]) -> tuple[int, int]:
    """Of the first lines with any text: how many have one number of cells, and how many in all."""
    sample = lines[:_SAMPLED_LINES]
    rows, widths = _split(sample, _separator_of(sample))
    return max(widths.values(), default=0), len(rows)


def _check_line_ends(content: bytes) -> None:
    """Any line over the limit fills one of these stretches."""
    step = limits.MAX_ROW_BYTES // 2
    for end in range(step, len(content), step):
        if all(content.find(mark, end - step, end) < 0 for mark in (b"\n", b"\r")):
            raise RefusedError(
                "too_large",
                f"A line is longer than {step // limits.MB} MB, so the file is no table. "
                "Ask for it again.",
            )


def _check_quotes(book: Book, content: bytes, separator: str) -> None:
    """A cell of several lines is sound, unless it holds other cells."""
    long = book.values.filter(book.values.str.contains("[\r\n]"))
    suspects = [text for text in long if text.count(separator) > 1]
    width = book.sheets[0].cells.shape[1]
    swallowed = [
        text
        for text in suspects
        if any(line.count(separator) == width - 1 for line in text.splitlines()[1:])
    ]
    if suspects and not swallowed:
        lines = io.StringIO(content.decode(), newline="")
        try:
            deque(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 0)
        except csv.Error:
            swallowed = suspects
    if swallowed:
        raise _open_quote(f'at "{swallowed[0].splitlines()[0][:40]}"')


def _ends_abruptly(content: bytes, separator: str) -> bool:
    """With no line end, and with fewer cells than the lines before or a last value cut short."""
    if content.endswith((b"\n", b"\r")):
        return False
    lines = content[-20_000:].decode(errors="replace").splitlines()[1:][-40:]
    rows = [next(csv.reader([line], delimiter=separator)) for line in lines if line]
    if len(rows) < 4:
        return False
    *before, last = rows
    if len(last) < min(map(len, before[-10:])):
        return True
    # What follows the last mark: the cents of an amount, or the year of a date.
    *usual, own = (
        re.sub(r"\d", "0", re.sub(r"^.*(?=[.,/-])|^[^.,/-]*$", "", row[-1].strip()))
        for row in (*(row for row in before if len(row) == len(last) and row[-1].strip()), last)
    )
    is_figure = bool(re.fullmatch(r"[^a-zA-Z]*\d[.,/-]?|R\$.*", last[-1]))
    return is_figure and len(usual) > 2 and len(set(usual)) == 1 and own != usual[0]


def _separator_of(lines: list[str]) -> str:
    return max(_SEPARATORS, key=lambda one: _fit(lines, one))


def _split(lines: list[str], separator: str) -> tuple[list[list[str]], Counter[int]]:
    """The rows with any text, and how many have each number of cells above one."""
    try:
        rows = [row for row in csv.reader(lines, delimiter=separator) if any(row)]
    except csv.Error:
        rows = []
    return rows, Counter(len(row) for row in rows if len(row) > 1)


def _fit(lines: list[str], separator: str) -> tuple[float, int]:
    """The separator is the one that gives most lines the same number of cells."""
    rows, widths = _split(lines, separator)
    if not rows:
        return 0, 0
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
