"""An uploaded picture, decoded in a child process that may die without harm."""

from __future__ import annotations

import io
import subprocess
import sys
from typing import IO

from tallyport.adapters.readers.limits import MB
from tallyport.core.errors import UsageError

MOST_BYTES, MOST_PIXELS = 20 * MB, 60_000_000
_SECONDS = 60
_TOO_MANY_PIXELS, _TOO_SMALL = 3, 4


def clean_png(stream: IO[bytes], *, side: int, least: int) -> bytes:
    """Upright, no longer than `side`, and nothing but pixels. `least` is the shortest side."""
    content = stream.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise UsageError(f"The picture is larger than {MOST_BYTES // MB} MB. Use a smaller copy.")
    command = [sys.executable, "-P", "-m", __name__, str(side), str(least)]
    try:
        child = subprocess.run(command, input=content, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise UsageError("The picture took too long to read. Use a smaller copy.") from error
    if child.returncode == _TOO_MANY_PIXELS:
        most = MOST_PIXELS // 1_000_000
        raise UsageError(f"The picture has more than {most} million pixels. Use a smaller copy.")
    if child.returncode == _TOO_SMALL:
        raise UsageError(f"The picture is too small. Use one of at least {least} pixels each way.")
    if child.returncode:
        raise UsageError("That file is not a whole JPEG, PNG, WebP or HEIC picture.")
    return child.stdout


def _convert(side: int, least: int) -> None:
    import pi_heif
    from PIL import Image, ImageOps

    pi_heif.register_heif_opener()
    Image.MAX_IMAGE_PIXELS = None
    source = io.BytesIO(sys.stdin.buffer.read())
    opened = Image.open(source, formats=["JPEG", "PNG", "WEBP", "HEIF"])
    if opened.width * opened.height > MOST_PIXELS:
        sys.exit(_TOO_MANY_PIXELS)
    if min(opened.size) < least:
        sys.exit(_TOO_SMALL)
    opened.draft(None, (side, side))
    image = ImageOps.exif_transpose(opened)
    if image.mode.startswith("I"):
        # Pillow clips deep greys to 255 instead of scaling them.
        image = image.point(lambda value: value / 256)
    image = image.convert("RGBA")
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    bare = Image.frombytes("RGBA", image.size, image.tobytes())
    bare.save(sys.stdout.buffer, "PNG", compress_level=3)


if __name__ == "__main__":
    _convert(*map(int, sys.argv[1:]))
