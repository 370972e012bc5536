import numpy as np
import pillow_heif
import pytest
from PIL import Image

from tests.adapters.readers.drawing import CARD, card, encoded, line_with, picture, texts

ORIENTATION = 0x0112


@pytest.mark.parametrize("kind", ["jpeg", "png", "webp", "tiff", "gif", "bmp"])
def test_the_format_is_told_from_the_bytes(readers, tmp_path, kind):
    misnamed = tmp_path / "flyer.pdf"
    misnamed.write_bytes(encoded(card(), kind))
    reading = readers.read(misnamed)
    assert (reading.format, texts(reading.pages[0].lines)) == (kind, CARD)


def test_heic(readers, path):
    pillow_heif.from_pillow(card()).save(path)
    reading = readers.read(path)
    assert (reading.format, texts(reading.pages[0].lines)) == ("heic", CARD)


def test_cmyk(read_picture):
    assert texts(read_picture(card().convert("CMYK"), "JPEG").lines) == CARD


def test_sixteen_bit_greys_are_scaled_not_clipped(read_picture):
    deep = np.asarray(card(mode="L", ink=40), np.uint16) * 257
    assert texts(read_picture(Image.fromarray(deep)).lines) == CARD


@pytest.mark.parametrize(("ink", "clear"), [("black", (0, 0, 0, 0)), ("white", (255, 255, 255, 0))])
def test_lettering_on_a_transparent_background(read_picture, ink, clear):
    assert texts(read_picture(card(mode="RGBA", paper=clear, ink=ink)).lines) == CARD


def test_each_frame_of_a_tiff_is_a_page(readers, path):
    card().save(path, "TIFF", save_all=True, append_images=[picture([("Day two", 30, 60, 30)])])
    assert [texts(page.lines) for page in readers.read(path).pages] == [CARD, ["Day two"]]


def test_rotation_by_exif(read_picture):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    page = read_picture(card().rotate(90, expand=True), "JPEG", exif=exif)
    assert (page.aspect, texts(page.lines)) == (2, CARD)


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_rotation_in_the_pixels(readers, read_picture, path, degrees):
    page = read_picture(card().rotate(degrees, expand=True))
    assert (page.aspect, texts(page.lines)) == (2, CARD)

    never_read = path.rename(path.with_name("copy"))
    (again,) = readers.reread(never_read, 1, [line_with(page, "USD").box])
    assert texts(again) == [CARD[1]]


def test_a_very_tall_picture_keeps_its_small_text(read_picture):
    days = [f"Day {day} in Kyoto" for day in range(1, 8)]
    tall = picture([(text, 30, 40 + 690 * row, 14) for row, text in enumerate(days)], (400, 4400))
    assert texts(read_picture(tall).lines) == days


def test_a_blank_picture_has_no_lines(read_picture):
    page = read_picture(Image.new("RGB", (3, 1), "white"))
    assert (page.lines, page.unread) == ((), ())
