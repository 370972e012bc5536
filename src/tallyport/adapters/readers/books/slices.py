"""A large Excel sheet as a run of small workbooks, each with some of its rows.

The library reads a sheet on one core and holds all of it. Slices are read side by side, and only
a few are held at once.
"""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterator

from tallyport.adapters.readers.xlsx_parts import WORKBOOK, related, sheet_parts

# Small enough for the allocator to use the same memory again.
SLICE_BYTES = 800_000
# Each slice carries the workbook's strings and styles, which must stay a small share of it.
_TIMES_SHARED = 4
_SHARED = re.compile(r"(?i)(xl/)?_rels/.*|xl/(workbook|styles|sharedStrings)\.xml")
_OPENING = re.compile(rb"<(\w+:|)sheetData>")
_NUMBERED = re.compile(rb"""<[^<>]*\sr=["']\d""")


class Slicer:
    def __init__(self, package: zipfile.ZipFile) -> None:
        self._package = package
        sizes = {entry.filename: entry.file_size for entry in package.infolist()}
        self.parts: dict[str, str] = {}
        """By name, the sheets that are worth slicing and can be."""
        if WORKBOOK not in sizes or max(sizes.values()) <= SLICE_BYTES:
            return
        links = related(package, WORKBOOK).values()
        named = {part for kind, part in links if kind in ("styles", "sharedStrings")}
        shared = [name for name in sizes if name in named or _SHARED.fullmatch(name)]
        self._size = max(SLICE_BYTES, _TIMES_SHARED * sum(sizes[name] for name in shared))
        for name, part in sheet_parts(package).items():
            if sizes.get(part, 0) > self._size and self._has_numbered_rows(part):
                self.parts[name] = part
        self._shared = {name: package.read(name) for name in shared if self.parts}

    def sheets(self, name: str) -> Iterator[bytes]:
        """The XML of each slice. The last has all that follows the rows, such as the merges."""
        with self._package.open(self.parts[name]) as stream:
            held = bytearray(stream.read(self._size))
            opening = _OPENING.search(held)
            assert opening
            head, prefix = bytes(held[: opening.end()]), bytes(opening[1])
            while more := stream.read(self._size):
                if (cut := _last_row(held, prefix)) > len(head):
                    yield b"%s</%ssheetData></%sworksheet>" % (held[:cut], prefix, prefix)
                    held[:cut] = head
                held += more
        yield bytes(held)

    def workbook(self, name: str, sheet: bytes) -> io.BytesIO:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as package:
            for part, own in {**self._shared, self.parts[name]: sheet}.items():
                package.writestr(part, own)
        content.seek(0)
        return content

    def _has_numbered_rows(self, part: str) -> bool:
        with self._package.open(part) as stream:
            start = stream.read(min(self._size, 1 << 18))
        opening = _OPENING.search(start)
        return opening is not None and _last_row(start, opening[1]) > 0


def _last_row(xml: bytes | bytearray, prefix: bytes) -> int:
    """Where the last whole row starts, if it has a number to keep its place in a later slice."""
    start = xml.rfind(b"<%srow " % prefix, 0, max(0, xml.rfind(b"</%srow>" % prefix)))
    return start if start > 0 and _NUMBERED.match(xml, start) else 0
