"""Encoding a picture afresh, which leaves its metadata behind."""

from __future__ import annotations

import io

from PIL import Image

from tallyport.core.geometry import Box

LARGE, SMALL = 1600, 720
"""The longer side of a photo on its own page, and on a card."""


def as_jpeg(picture: bytes, *, side: int, part: Box | None = None) -> bytes:
    """`picture` must be of our own making. What comes from outside goes through `uploads`."""
    image: Image.Image = Image.open(io.BytesIO(picture), formats=["JPEG", "PNG"])
    if part:
        width, height = image.size
        image = image.crop(
            (part.left * width, part.top * height, part.right * width, part.bottom * height)
        )
    image = image.convert("RGBA")
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    flat, encoded = Image.new("RGB", image.size, "white"), io.BytesIO()
    flat.paste(image, mask=image)
    flat.save(encoded, "JPEG", quality=84, optimize=True, progressive=True)
    return encoded.getvalue()
