"""The characters of a page's text layer, as the file claims them to be."""

from __future__ import annotations

import ctypes
import re
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from tallyport.adapters.readers import limits
from tallyport.adapters.readers.characters import UNKNOWN, plain
from tallyport.adapters.readers.pdf.page import PDFIUM, PdfPage
from tallyport.core.geometry import Box

_BOLD_NAME = re.compile(r"bold|black|heavy|demi", re.IGNORECASE)
_FORCE_BOLD = 1 << 18
_LINE_END_HYPHEN = 0x2
_UNPAINTED = (pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, pdfium.FPDF_TEXTRENDERMODE_CLIP)


class Font(NamedTuple):
    name: str
    length: int
    """Of its embedded data. Subsets of one typeface share a name, and may map differently."""


@dataclass(frozen=True, slots=True, eq=False)
class Run:
    """One text object: characters drawn together, in one font."""

    handle: Any
    font: Font
    size: float
    heading: complex
    """The unit vector along its baseline."""
    bold: bool
    painted: bool


@dataclass(frozen=True, slots=True, eq=False)
class Character:
    """Places and lengths are in points, as PdfPage.position gives them."""

    text: str
    origin: complex
    advance: float
    ink: Box
    """In fractions of the page."""
    run: Run
    unmapped: bool
    after_gap: bool
    """Whether PDFium, which knows the font's widths, sees room for a space before it."""


def characters_of(page: PdfPage) -> list[Character]:
    """In the order they are drawn, without the spaces and line ends that PDFium guesses at."""
    runs: dict[int, Run] = {}
    characters = []
    with PDFIUM, closing(page.handle.get_textpage()) as layer:
        raw = layer.raw
        limits.check_text(layer.count_chars(), most=limits.MAX_PAGE_CHARACTERS)
        for index in range(layer.count_chars()):
            handle = pdfium.FPDFText_GetTextObject(raw, index)
            if not handle or pdfium.FPDFText_IsGenerated(raw, index):
                continue
            address = ctypes.addressof(handle.contents)
            if address not in runs:
                runs[address] = _run(page, raw, index, handle)
            if runs[address].painted and runs[address].size > 0:
                characters.append(_character(page, raw, index, runs[address]))
    return characters


def _run(page: PdfPage, layer: Any, index: int, handle: Any) -> Run:
    name, flags, matrix = ctypes.create_string_buffer(256), ctypes.c_int(), pdfium.FS_MATRIX()
    pdfium.FPDFText_GetFontInfo(layer, index, name, len(name), flags)
    pdfium.FPDFText_GetMatrix(layer, index, matrix)
    font, nominal = name.value.decode(errors="replace"), pdfium.FPDFText_GetFontSize(layer, index)
    along = page.direction(matrix.a, matrix.b) * nominal
    heading = along / abs(along) if along else 1
    size = abs((page.direction(matrix.c, matrix.d) * nominal / heading).imag)
    mode = pdfium.FPDFTextObj_GetTextRenderMode(handle)
    bold = (
        bool(_BOLD_NAME.search(font) or flags.value & _FORCE_BOLD)
        or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
    )
    length = ctypes.c_size_t()
    pdfium.FPDFFont_GetFontData(pdfium.FPDFTextObj_GetFont(handle), None, 0, length)
    return Run(handle, Font(font, length.value), size, heading, bold, mode not in _UNPAINTED)


def _character(page: PdfPage, layer: Any, index: int, run: Run) -> Character:
    x, y, left, right, bottom, top = (ctypes.c_double() for _ in range(6))
    cell = pdfium.FS_RECTF()
    pdfium.FPDFText_GetCharOrigin(layer, index, x, y)
    pdfium.FPDFText_GetCharBox(layer, index, left, right, bottom, top)
    pdfium.FPDFText_GetLooseCharBox(layer, index, cell)
    origin = page.position(x.value, y.value)
    corners = page.position(left.value, top.value), page.position(right.value, bottom.value)
    # The cell is upright even when the text is not, and then reaches too far.
    level = min(abs(run.heading.real), abs(run.heading.imag)) < 0.05
    ends = (page.position(cell.left, cell.top), page.position(cell.right, cell.bottom))
    advance = max(((end - origin) / run.heading).real for end in (ends if level else corners))
    code = pdfium.FPDFText_GetUnicode(layer, index)
    if code == _LINE_END_HYPHEN and pdfium.FPDFText_IsHyphen(layer, index):
        code = ord("-")
    claimed = chr(code) if code <= 0x10FFFF else UNKNOWN
    unmapped = (
        claimed == UNKNOWN
        or (code < 0x20 and not claimed.isspace())
        or 0xE000 <= code < 0xF000
        or pdfium.FPDFText_HasUnicodeMapError(layer, index) == 1
    )
    text = plain(claimed, run.font.name).replace(UNKNOWN, "")
    after_gap = pdfium.FPDFText_IsGenerated(layer, index - 1) == 1 and (
        pdfium.FPDFText_GetUnicode(layer, index - 1) == ord(" ")
    )
    ink = page.fractions(corners)
    return Character(text, origin, max(advance, 0.0), ink, run, unmapped, after_gap)
