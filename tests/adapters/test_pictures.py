import io

import cv2
import numpy as np
import pytest
from PIL import Image

from tallyport.adapters.pictures import uploads
from tallyport.adapters.pictures.cropping import crops_of
from tallyport.adapters.readers import sizing
from tallyport.core.errors import UsageError
from tallyport.core.geometry import Box
from tallyport.core.reading import Line, Page, Word

HEADLINE = Box(0.05, 0.2, 0.4, 0.25)
CODE = Box(0.7, 0.2, 0.9, 0.35)


def poster(*, with_photo=True):
    """The upper part is a photograph with a headline and a QR code on it."""
    pixels = np.full((1600, 1200, 3), 255, np.uint8)
    if with_photo:
        blots = np.random.default_rng(1).integers(60, 160, (50, 60, 3), np.uint8)
        pixels[:1000] = cv2.resize(blots, (1200, 1000), interpolation=cv2.INTER_CUBIC)
    code = cv2.QRCodeEncoder.create().encode("https://example.com/wholesaler")
    pixels[320:560, 840:1080] = cv2.resize(code, (240, 240), interpolation=0)[..., None]
    boxes = (HEADLINE, Box(0.1, 0.8, 0.9, 0.82))
    lines = tuple(Line((Word("words", box),), box, box.height, "ocr") for box in boxes)
    return cv2.imencode(".jpg", pixels)[1].tobytes(), Page(1, 0.75, lines)


def test_a_crop_is_of_the_photograph_and_clear_of_text_and_codes():
    crops = crops_of(*poster())
    assert crops[0].box.width > 0.5
    for _, box in crops:
        assert HEADLINE.share_inside(box) == CODE.share_inside(box) == 0
        assert box.bottom < 0.63


def test_a_page_with_no_photograph_gives_no_crop():
    assert crops_of(*poster(with_photo=False)) == []


def encoded(size, kind="JPEG", mode="RGB", **options):
    stream = io.BytesIO()
    Image.new(mode, size).save(stream, kind, **options)
    return stream.getvalue()


def test_an_upload_is_set_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "The photographer"
    clean = uploads.clean_png(io.BytesIO(encoded((800, 400), exif=exif)), side=400, least=100)
    picture = Image.open(io.BytesIO(clean))
    assert (picture.size, picture.info) == ((200, 400), {})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a whole JPEG"),
        (lambda: encoded((900, 900))[:2000], "not a whole JPEG"),
        (lambda: encoded((900, 50)), "too small"),
        (lambda: encoded((8000, 8000), "PNG", "1"), "million pixels"),
        (lambda: bytes(uploads.MOST_BYTES + 1), "larger than 20 MB"),
    ],
)
def test_a_bad_upload_is_refused_with_its_cause(content, cause):
    with pytest.raises(UsageError, match=cause):
        uploads.clean_png(io.BytesIO(content()), side=400, least=100)


def test_an_upload_is_stopped_at_the_readers_memory_limit(monkeypatch):
    monkeypatch.setattr(sizing, "sizing_here", lambda lean: sizing.Sizing(1, 1, 100 << 20))
    with pytest.raises(UsageError, match="too much memory"):
        uploads.clean_png(io.BytesIO(encoded((7500, 7500), "PNG", "1")), side=400, least=100)
