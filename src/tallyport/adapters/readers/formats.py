"""What a file is, told from its bytes and never from its name."""

from __future__ import annotations

import mmap
import os
import re
import zipfile
import zlib
from pathlib import Path
from typing import IO

from tallyport.adapters.readers import limits, refusals
from tallyport.adapters.readers.zips import Allowance, check_method, chunks_of, open_zip

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
ZIP_ERRORS = (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError, OSError, EOFError)
_WIDE_MARKS = (b"\xff\xfe", b"\xfe\xff")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

_PICTURES = {
    "jpeg": rb"\xff\xd8\xff",
    "png": rb"\x89PNG",
    "webp": rb"RIFF....WEBP",
    "tiff": rb"II[*+]\x00|MM\x00[*+]",
    "avif": rb"....ftyp(avi[fs]|mif1.{4,16}avif)",
    "heic": rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)",
    "gif": rb"GIF8[79]a",
    "bmp": rb"BM....\x00{4}",
}
_FOREIGN = {
    "a RAR archive": rb"Rar!",
    "a 7-Zip archive": rb"7z\xbc\xaf",
    "a gzip archive": rb"\x1f\x8b",
    "an RTF document": rb"\{\\rtf",
    "a Photoshop picture": rb"8BPS",
    "a PostScript file": rb"%!PS",
    "a video or sound recording": rb"\x00...ftyp|RIFF|ID3[\x02-\x04]|OggS|\x1aE\xdf\xa3",
    "a program": rb"MZ.{0,8}\x00|\x7fELF",
    "an SVG drawing": rb"\s*<(?!(?i:!doctype html|html|div|table|p\b)).*<svg|\s*<svg",
}
_TEXTS = {
    "html": rb"(?i)(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*<(!doctype|!--|\?xml|html|head|body|table"
    rb"|meta|style|div|title|link|script|form|center|font|span|(h[1-6]|p|b|br)[ />])",
    "csv": rb"[^\x01-\x08\x0e-\x19]+\Z",
}
PRINTED = "printed"
"""What a document is called once it has been read as the tables on its pages."""
TABLE_FORMATS = ("xlsx", "xls", "ods", "html", "csv", PRINTED)
_AS_DOCUMENT = {"csv": "text", "html": "webpage"}
_MAIL_HEADERS = rb"(?:From \S.*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+"
_OFFICE_FOLDERS = {"word": "docx", "ppt": "pptx", "xl": "xlsx"}
_FOREIGN_PACKAGES = {
    "odf": "an OpenDocument or EPUB file",
    "zip": "a ZIP archive, whose members are read one by one",
}
_COMPOUND_STREAMS = {
    "__substg1.0_": "an Outlook message (.msg)",
    "WordDocument": "a legacy Word document (.doc)",
    "PowerPoint Document": "a legacy PowerPoint presentation (.ppt)",
    "Workbook": "xls",
    "Book\0": "xls",
}


def identify(path: Path, *, reads: str = "documents") -> str:
    """The name of a format that a pack can read. Anything else is refused by name."""
    limits.check_size(path.stat().st_size)
    with path.open("rb") as stream:
        found = _format_of(stream)
    if found in TABLE_FORMATS:
        return _AS_DOCUMENT.get(found, "workbook") if reads == "documents" else found
    if found not in (*_PICTURES, "pdf", "docx", "pptx"):
        raise refusals.unsupported(found, reads=reads)
    if reads == "tables":
        raise refusals.unsupported(f"a document or picture ({found.upper()})", reads=reads)
    return found


def _format_of(stream: IO[bytes]) -> str:
    """A format's name, or else the words for what the file is."""
    head = stream.read(1024)
    if picture := _first_match(_PICTURES, head):
        return picture
    if head.startswith(ZIP_SIGNATURES):
        if (kind := package_kind(stream)) not in _FOREIGN_PACKAGES:
            _check_package(stream)
        return _FOREIGN_PACKAGES.get(kind, kind)
    if head.startswith(_COMPOUND_FILE):
        return _compound_format(stream)
    if b"%PDF-" in head:
        _check_pdf_ending(stream)
        return "pdf"
    # In UTF-16, every other byte of Latin text is zero.
    is_wide = head.startswith(_WIDE_MARKS) or 0.4 < head.count(0) / len(head) <= 0.5
    text = head.translate(None, bytes(range(9)) + bytes(range(14, 26))) if is_wide else head
    as_text = None if b"\0" in (text := without_stray_zeros(text)) else _first_match(_TEXTS, text)
    return _first_match(_FOREIGN, head) or as_text or "of an unknown kind"


def without_stray_zeros(content: bytes) -> bytes:
    """Some databases export an empty text as a zero byte. Many zeros are UTF-16, or no text."""
    if b"\0" not in content or content.startswith(_WIDE_MARKS):
        return content
    return content.replace(b"\0", b" ") if 10 * content.count(0) < len(content) else content


def as_sent(mail: bytes) -> bytes:
    """Without what saving may add: a byte order mark, and line ends that no mail has."""
    mail = mail.removeprefix(b"\xef\xbb\xbf").lstrip(b"\r\n")
    ending = re.search(rb"\r*\n|\r", mail[:2000])
    return mail.replace(ending[0], b"\n") if ending and ending[0] in (b"\r", b"\r\r\n") else mail


def is_mail(head: bytes) -> bool:
    """Whether it opens with a mail's headers, and not merely with lines such as "From: Lima"."""
    headers = re.match(_MAIL_HEADERS, as_sent(head))
    names = set(re.findall(rb"(?m)^([\w-]+):", headers[0].lower())) if headers else set()
    is_mime = not names.isdisjoint((b"mime-version", b"message-id", b"received", b"content-type"))
    is_addressed = headers and re.search(rb"(?im)^from:.*@", headers[0]) and b"subject" in names
    return (is_mime and len(names) > 2) or bool(is_addressed)


def package_kind(stream: IO[bytes]) -> str:
    """Tell the formats that are ZIPs inside from a plain "zip"."""
    try:
        with open_zip(stream) as package:
            names = package.namelist()
            if "mimetype" in names and any(name.startswith("META-INF/") for name in names):
                declared = next(chunks_of(package, package.getinfo("mimetype")), b"")
                return "ods" if b"spreadsheet" in declared[:100] else "odf"
    except (*ZIP_ERRORS, zlib.error, RuntimeError, ValueError) as error:
        raise refusals.truncated("ZIP archive or Office file") from error
    if "[Content_Types].xml" in names:
        folders = {name.partition("/")[0] for name in names}
        return next((kind for top, kind in _OFFICE_FOLDERS.items() if top in folders), "zip")
    return "zip"


def _check_package(stream: IO[bytes]) -> None:
    with zipfile.ZipFile(stream) as package:
        Allowance(stream.seek(0, os.SEEK_END)).spend(package.infolist())
        for entry in package.infolist():
            check_method(entry)


def _first_match(patterns: dict[str, bytes], head: bytes) -> str | None:
    return next((name for name, sign in patterns.items() if re.match(sign, head, re.DOTALL)), None)


def _check_pdf_ending(stream: IO[bytes]) -> None:
    """PDFium would repair a cut file in silence, and show it without its last pages or changes."""
    with mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
        end = max(content.rfind(b"startxref"), content.rfind(b"%%EOF"))
        if end < 0 or content.find(b" obj", end) >= 0:
            raise refusals.truncated("PDF")


def _compound_format(stream: IO[bytes]) -> str:
    with mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
        # Office wraps a password-protected file of any age in its legacy container.
        if content.find("EncryptedPackage".encode("utf-16-le")) >= 0:
            raise refusals.encrypted("Office file")
        for name, what in _COMPOUND_STREAMS.items():
            if content.find(name.encode("utf-16-le")) >= 0:
                return what
    return "a legacy Office file (.doc, .xls or .ppt), or a damaged one"
