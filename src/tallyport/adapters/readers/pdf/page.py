"""One PDF page as PDFium shows it: upright, within its crop box."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from tallyport.adapters.readers.pixels import MOST_PIXELS_KEPT, Pixels, scale_to_fit
from tallyport.core.geometry import Box

PDFIUM = threading.RLock()
"""PDFium is not thread-safe, even across documents. Every call into it holds this."""

_LONG_SIDE = 2000
_SHORT_SIDE_AT_LEAST = 1100
_LONGEST_DRAWN = 32_000
"""PDFium draws no letters further out, and they would pass for hidden text."""
_POSTER_POINTS = 2000
_POSTER_PIXELS_PER_POINT = 1.5
_FINE_GRID = 1 << 20
_DEEPEST_NESTING = 32
_RECTANGLE_SEGMENTS = 5


class PdfPage:
    def __init__(self, page: pypdfium2.PdfPage, key: Hashable) -> None:
        self.handle, self.key = page, key
        self.points: tuple[float, float] = page.get_size()
        """Width and height, once rotated."""
        short, long = sorted(self.points)
        scale = max(_LONG_SIDE / long, _SHORT_SIDE_AT_LEAST / short)
        if long > _POSTER_POINTS:
            scale = max(scale, _POSTER_PIXELS_PER_POINT)
        scale = min(scale, scale_to_fit(short, long, MOST_PIXELS_KEPT), _LONGEST_DRAWN / long)
        self.size = max(1, round(self.points[0] * scale)), max(1, round(self.points[1] * scale))
        self._origin = self._shown(0, 0)
        self._x_axis, self._y_axis = (
            (self._shown(*unit) - self._origin) / long for unit in ((long, 0), (0, long))
        )

    def position(self, x: float, y: float) -> complex:
        """A place in the PDF's own space, in points right (real) and down (imaginary)."""
        return self._origin + self.direction(x, y)

    def direction(self, x: float, y: float) -> complex:
        return complex(x * self._x_axis + y * self._y_axis)

    def fractions(self, corners: Iterable[complex]) -> Box:
        width, height = self.points
        xs, ys = zip(*((at.real / width, at.imag / height) for at in corners), strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    def view(self, region: Box, scale: float) -> Pixels:
        width, height = (max(1, round(side * scale)) for side in self.size)
        left, top = round(region.left * width), round(region.top * height)
        across = max(1, round(region.right * width) - left)
        down = max(1, round(region.bottom * height) - top)
        pixels = np.full((down, across, 3), 255, np.uint8)
        with PDFIUM:
            bitmap = pdfium.FPDFBitmap_CreateEx(
                across, down, pdfium.FPDFBitmap_BGR, pixels.ctypes.data, across * 3
            )
            pdfium.FPDF_RenderPageBitmap(
                bitmap, self.handle, -left, -top, width, height, 0, pdfium.FPDF_ANNOT
            )
            pdfium.FPDFBitmap_Destroy(bitmap)
        return pixels

    def may_hold_lettering(self) -> bool:
        """Whether anything but text and ruled lines is drawn: a picture, an outline or a note."""
        with PDFIUM:
            return pdfium.FPDFPage_GetAnnotCount(self.handle) > 0 or any(
                map(_may_be_lettering, self.handle.get_objects(max_depth=_DEEPEST_NESTING))
            )

    def turned(self, turns: int) -> PdfPage:
        """The page after so many quarter turns anticlockwise. This one is then out of date."""
        with PDFIUM:
            self.handle.set_rotation((self.handle.get_rotation() - 90 * turns) % 360)
            return PdfPage(self.handle, self.key)

    @contextmanager
    def without(self, objects: Iterable[Any]) -> Iterator[None]:
        """Leave these page objects out of what is drawn meanwhile."""
        hidden = list(objects)
        with PDFIUM:
            for item in hidden:
                pdfium.FPDFPageObj_SetIsActive(item, False)
            try:
                yield
            finally:
                for item in hidden:
                    pdfium.FPDFPageObj_SetIsActive(item, True)

    def _shown(self, x: float, y: float) -> complex:
        across, down = ctypes.c_int(), ctypes.c_int()
        pdfium.FPDF_PageToDevice(self.handle, 0, 0, _FINE_GRID, _FINE_GRID, 0, x, y, across, down)
        return complex(across.value * self.points[0], down.value * self.points[1]) / _FINE_GRID


def _may_be_lettering(item: pypdfium2.PdfObject) -> bool:
    if item.type == pdfium.FPDF_PAGEOBJ_PATH:
        return bool(pdfium.FPDFPath_CountSegments(item) > _RECTANGLE_SEGMENTS)
    if item.type == pdfium.FPDF_PAGEOBJ_TEXT:
        # Letters used as a stencil for what is drawn next.
        return bool(pdfium.FPDFTextObj_GetTextRenderMode(item) == pdfium.FPDF_TEXTRENDERMODE_CLIP)
    return bool(item.type != pdfium.FPDF_PAGEOBJ_FORM)
