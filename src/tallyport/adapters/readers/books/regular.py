"""Delimited text through polars: ten times quicker than the csv module, if it is regular."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import polars as pl

from tallyport.adapters.readers import limits
from tallyport.tables.texts import Codes

RUN_BYTES = 4 << 20
_LINE_FEED, _RETURN = b"\n\r"


def read_if_regular(content: bytes, separator: str) -> tuple[list[Codes], list[str]] | None:
    """Blocks of rows, and the values that their cells count into."""
    texts, blocks, height, width = pl.Categories.random(), [], 0, 0
    for lines in _runs_of_lines(content):
        rows, columns = _shape(lines, separator)
        height, width = height + rows, max(width, columns)
        if not (limits.fits(height, width) and _is_regular(lines, separator)):
            return None
        schema = {str(position): pl.Categorical(texts) for position in range(columns)}
        frame = pl.read_csv(
            lines, separator=separator, has_header=False, schema=schema, missing_columns="insert"
        )
        if len(frame) != rows:
            return None
        codes = frame.select(pl.all().to_physical().add(1).fill_null(0))
        blocks.append(codes.to_numpy(writable=True).view(np.int32))
    if not blocks:
        return None
    most = max(int(block.max()) for block in blocks)
    return blocks, ["", *texts_of(texts, count=most).fill_null("").to_list()]


def texts_of(categories: pl.Categories, *, count: int) -> pl.Series:
    """By their codes, with null for a code that is not in use. polars' own way loops in Python."""
    codes = pl.Series(np.arange(count, dtype=np.uint32))
    return codes.cat.to(pl.Categorical(categories), strict=False).cast(pl.String)


def _runs_of_lines(content: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(content):
        end = content.find(b"\n", start + RUN_BYTES) + 1 or len(content)
        yield content[start:end]
        start = end


def _shape(lines: bytes, separator: str) -> tuple[int, int]:
    """How many lines there are, and the most cells that any may have."""
    others = bytes(set(range(256)) - {ord(separator), _LINE_FEED})
    marks = lines.translate(None, others) + b"\n" * (not lines.endswith(b"\n"))
    ends = np.flatnonzero(np.frombuffer(marks, np.uint8) == _LINE_FEED)
    return len(ends), int(np.diff(ends, prepend=-1).max())


def _is_regular(lines: bytes, separator: str) -> bool:
    """polars misreads a stray quotation mark, and a carriage return that ends a line alone."""
    if b'"' not in lines:
        if b"\r" not in lines:
            return True
        text = np.frombuffer(lines, np.uint8)
        returns = np.flatnonzero(text == _RETURN)
        return bool((text.take(returns + 1, mode="clip") == _LINE_FEED).all())
    mark = f"\\x{ord(separator):02x}"
    cell = rf'("([^"\r]|"")*"|[^"\r{mark}]*)'
    is_regular = pl.col("line").str.contains(f"^{cell}({mark}{cell})*$").all()
    return bool(pl.scan_lines(lines).select(is_regular).collect().item())
