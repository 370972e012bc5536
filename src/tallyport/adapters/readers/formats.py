"""What a file is, told from its bytes and never from its name."""

from __future__ import annotations

import mmap
import re
import zipfile
from pathlib import Path
from typing import IO

from tallyport.adapters.readers import limits, refusals
from tallyport.core.problems import RefusedError

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
ZIP_ERRORS = (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError, OSError, EOFError)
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
    "a video or sound recording": rb"....ftyp|RIFF|ID3|OggS|\x1aE\xdf\xa3",
    "a program": rb"MZ|\x7fELF",
    "an SVG drawing": rb"\s*<.*<svg|\s*<svg",
    "a web page (HTML)": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|head|body)",
    "plain text or CSV": rb"[^\x00-\x08\x0e-\x1a]+\Z",
}
_OFFICE_FOLDERS = {"word": "docx", "ppt": "pptx", "xl": "xlsx"}
_FOREIGN_PACKAGES = {
    "xlsx": "an Excel spreadsheet (.xlsx)",
    "ods": "an OpenDocument spreadsheet (.ods)",
    "odf": "an OpenDocument or EPUB file",
    "zip": "a ZIP archive, whose members are read one by one",
}
_COMPOUND_STREAMS = {
    "__substg1.0_": "an Outlook message (.msg)",
    "WordDocument": "a legacy Word document (.doc)",
    "PowerPoint Document": "a legacy PowerPoint presentation (.ppt)",
    "Workbook": "a legacy Excel spreadsheet (.xls)",
}


def identify(path: Path) -> str:
    """The name of a format that can be read. Anything else is refused, by name if it has one."""
    limits.check_size(path.stat().st_size)
    with path.open("rb") as stream:
        head = stream.read(1024)
        if picture := _first_match(_PICTURES, head):
            return picture
        if head.startswith(ZIP_SIGNATURES):
            kind = package_kind(stream)
            if kind in _FOREIGN_PACKAGES:
                raise refusals.unsupported(_FOREIGN_PACKAGES[kind])
            return kind
        if head.startswith(_COMPOUND_FILE):
            raise _compound_refusal(stream)
        if b"%PDF-" in head:
            _check_pdf_ending(stream)
            return "pdf"
    raise refusals.unsupported(_first_match(_FOREIGN, head) or "of an unknown kind")


def package_kind(stream: IO[bytes]) -> str:
    """Tell the formats that are ZIPs inside from a plain "zip"."""
    try:
        with zipfile.ZipFile(stream) as package:
            names = package.namelist()
            if "mimetype" in names and any(name.startswith("META-INF/") for name in names):
                with package.open("mimetype") as declared:
                    return "ods" if b"spreadsheet" in declared.read(100) else "odf"
    except (*ZIP_ERRORS, RuntimeError) as error:
        raise refusals.truncated("ZIP archive or Office file") from error
    if "[Content_Types].xml" in names:
        folders = {name.partition("/")[0] for name in names}
        return next((kind for top, kind in _OFFICE_FOLDERS.items() if top in folders), "zip")
    return "zip"


def _first_match(patterns: dict[str, bytes], head: bytes) -> str | None:
    return next((name for name, sign in patterns.items() if re.match(sign, head, re.DOTALL)), None)


def _check_pdf_ending(stream: IO[bytes]) -> None:
    """PDFium would repair a cut file in silence, and show it without its last pages or changes."""
    with mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
        end = max(content.rfind(b"startxref"), content.rfind(b"%%EOF"))
        if end < 0 or content.find(b" obj", end) >= 0:
            raise refusals.truncated("PDF")


def _compound_refusal(stream: IO[bytes]) -> RefusedError:
    with mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
        # Office wraps a password-protected DOCX or PPTX in its legacy container.
        if content.find("EncryptedPackage".encode("utf-16-le")) >= 0:
            return refusals.encrypted("Office file")
        for name, what in _COMPOUND_STREAMS.items():
            if content.find(name.encode("utf-16-le")) >= 0:
                return refusals.unsupported(what)
    return refusals.unsupported("a legacy Office file (.doc, .xls or .ppt)")
