"""An uploaded picture as nothing but upright pixels. Runs only in the child process."""

from __future__ import annotations

import io
import warnings
from contextlib import suppress

import pi_heif
from PIL import Image, ImageOps

from tallyport.adapters.readers.limits import MAX_UPLOADED_PIXELS
from tallyport.adapters.readers.messages import Upload
from tallyport.core.problems import RefusedError


def cleaned(upload: Upload) -> bytes:
    opened, size = _open(upload.content), (upload.side, upload.side)
    if min(opened.size) < upload.least:
        message = f"The picture is too small. Use one of at least {upload.least} pixels each way."
        raise RefusedError("too_small", message)
    opened.draft(None, size)
    image = ImageOps.exif_transpose(opened)
    if image.mode.startswith("I"):
        # Pillow clips deep greys to 255 instead of scaling them.
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA")
    image.thumbnail(size, Image.Resampling.LANCZOS)
    png = io.BytesIO()
    Image.frombytes("RGBA", image.size, image.tobytes()).save(png, "PNG", compress_level=3)
    return png.getvalue()


def _open(content: bytes) -> Image.Image:
    pi_heif.register_heif_opener()
    warnings.filterwarnings("ignore", module=r"PIL\.")
    with suppress(Image.DecompressionBombError):
        opened = Image.open(io.BytesIO(content), formats=["JPEG", "PNG", "WEBP", "HEIF"])
        if opened.width * opened.height <= MAX_UPLOADED_PIXELS:
            return opened
    most = MAX_UPLOADED_PIXELS // 1_000_000
    message = f"The picture has more than {most} million pixels. Use a smaller copy."
    raise RefusedError("too_many_pixels", message)
