"""Finding a stream that unpacks beyond reason before PDFium does, which sets no limit."""

from __future__ import annotations

import mmap
import re
import zlib
from contextlib import suppress
from pathlib import Path

from tallyport.adapters.readers import limits
from tallyport.core.problems import RefusedError

_DEFLATED = re.compile(rb"stream\r?\n(?=\x78)")
_LONGEST_DICTIONARY = 1000
_SAMPLE = limits.MAX_PDF_STREAM_BYTES // limits.MAX_COMPRESSION_RATIO


def check_streams(path: Path) -> None:
    """A blank picture packs as well as any bomb, but PDFium draws it row by row."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        for start in (found.end() for found in _DEFLATED.finditer(content)):
            before = content[max(0, start - _LONGEST_DICTIONARY) : start].rpartition(b" obj")[2]
            if b"/Width" not in before and _is_vast(content[start : start + _SAMPLE]):
                raise RefusedError(
                    "too_large",
                    "The PDF is too large: a part of it unpacks to more than "
                    f"{limits.MAX_PDF_STREAM_BYTES // limits.MB} MB. Ask for a smaller copy.",
                )


def _is_vast(packed: bytes) -> bool:
    with suppress(zlib.error):
        most = limits.MAX_PDF_STREAM_BYTES
        return len(zlib.decompressobj().decompress(packed, most)) == most
    return False
