"""Picture files: decoded, set upright by their EXIF flag and laid on white."""

from __future__ import annotations

import itertools
import struct
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from PIL import Image, ImageOps, ImageStat

from tallyport.adapters.readers import limits, refusals
from tallyport.adapters.readers.ocr.engine import Ocr
from tallyport.adapters.readers.pixels import (
    MOST_PIXELS_KEPT,
    Bitmap,
    Pixels,
    Turned,
    as_jpeg,
    file_key,
    scale_to_fit,
)
from tallyport.core.focus import Focus
from tallyport.core.geometry import Box
from tallyport.core.problems import RefusedError
from tallyport.core.reading import Line, Page

# Pillow objects at twice this, and also to a frame or tile that is larger than its picture.
Image.MAX_IMAGE_PIXELS = limits.MAX_PIXELS
warnings.filterwarnings("ignore", module=r"PIL\.")

# Pillow would hand some other formats to outside programs.
_DECODERS = ["JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "AVIF"]
_DECODING_ERRORS = (OSError, SyntaxError, ValueError, EOFError, TypeError, struct.error)
_BAND_PIXELS = 100_000
"""Copied at a time. Pillow would make two more copies of a whole picture."""
_SUBFILE_TYPE, _THUMBNAIL = 254, 0x1
_FRAMES_PER_PAGE = 10
"""At most, with its thumbnails."""


class PictureFile:
    def __init__(self, path: Path, kind: str, ocr: Ocr) -> None:
        self._path, self._kind, self._ocr = path, kind, ocr
        self._frames = [0]
        if kind == "tiff":
            with self._opened() as image:
                self._frames = _tiff_pages(image)
        self.page_count = len(self._frames)

    def read(self, number: int) -> Page:
        return self._ocr.read(self._bitmap(number), number)

    def reread(self, number: int, regions: Sequence[Box], focus: Focus) -> list[list[Line]]:
        return self._ocr.reread(self._bitmap(number), regions, focus)

    def draw(self, number: int, *, for_model: bool = False) -> bytes:
        bitmap = self._bitmap(number)
        return as_jpeg(Turned(bitmap, self._ocr.turns_of(bitmap)), for_model=for_model)

    def close(self) -> None:
        """Nothing is held between pages: a decoded picture is too large to keep."""

    def _bitmap(self, number: int) -> Bitmap:
        with self._opened() as image:
            image.seek(self._frames[number - 1] if self._kind == "tiff" else image.tell())
            return Bitmap((file_key(self._path), number), _decode(image))

    @contextmanager
    def _opened(self) -> Iterator[Image.Image]:
        decoders = _DECODERS
        if self._kind == "heic":
            import pi_heif

            pi_heif.register_heif_opener()
            decoders = ["HEIF"]
        with self._path.open("rb") as stream:
            try:
                with _within_limits():
                    yield Image.open(stream, formats=decoders)
            except (*_DECODING_ERRORS, RuntimeError) as error:
                raise refusals.truncated(f"{self._kind.upper()} picture") from error


def decode_embedded(stream: IO[bytes]) -> Pixels | None:
    """A picture from inside a document, or None if it is damaged or a vector drawing."""
    try:
        with _within_limits():
            return _decode(Image.open(stream, formats=_DECODERS))
    except _DECODING_ERRORS:
        return None


@contextmanager
def _within_limits() -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError as error:
        most = limits.MAX_PIXELS // 1_000_000
        message = f"The picture has more than {most} million pixels. Ask for a smaller copy."
        raise RefusedError("too_many_pixels", message) from error


def _tiff_pages(image: Image.Image) -> list[int]:
    pages: list[int] = []
    for frame in itertools.count():
        try:
            image.seek(frame)
        except EOFError:
            break
        if not image.getexif().get(_SUBFILE_TYPE, 0) & _THUMBNAIL:
            pages.append(frame)
        limits.check_pages(max(len(pages), frame // _FRAMES_PER_PAGE))
    return pages or [0]


def _decode(image: Image.Image) -> Pixels:
    limits.check_pixels(*image.size)
    scale = scale_to_fit(*image.size, MOST_PIXELS_KEPT)
    if scale < 1:
        image.draft(None, (int(image.width * scale), int(image.height * scale)))
    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    image = _in_plain_colour(image)
    if (scale := scale_to_fit(*image.size, MOST_PIXELS_KEPT)) < 1:
        size = max(1, int(image.width * scale)), max(1, int(image.height * scale))
        image = image.resize(size, Image.Resampling.BOX)
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    rows = max(1, _BAND_PIXELS // image.width)
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        content = np.frombuffer(band.tobytes("raw", "BGR"), np.uint8)
        pixels[top : top + rows] = content.reshape(-1, image.width, 3)
    return pixels


def _in_plain_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Pillow clips deep greys to 255 instead of scaling them.
        deep = np.asarray(image, np.float32)
        image = Image.fromarray(cv2.convertScaleAbs(deep, alpha=255 / max(float(deep.max()), 1e-6)))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        alpha = image.getchannel("A")
        # White lettering on nothing was made for a dark background.
        all_light = ImageStat.Stat(image.convert("L"), alpha).extrema[0][0] > 200
        backing = Image.new("RGB", image.size, "black" if all_light else "white")
        backing.paste(image, mask=alpha)
        return backing
    return image if image.mode == "RGB" else image.convert("RGB")
