"""What a PDF's pages show, whatever their text layers claim."""

import io

import pypdf
import pytest
from pypdf.generic import DecodedStreamObject, NameObject, RectangleObject
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader

from tests.adapters.readers.drawing import CARD, card, line_with, pdf, picture, texts, write_card


def edit(path, change):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(path.read_bytes()))
    change(writer.pages[0], writer)
    writer.write(path)


def test_a_scan_is_read_from_its_pixels_not_its_invisible_layer(readers, path):
    with pdf(path, (480, 240)) as canvas:
        canvas.drawImage(ImageReader(card().rotate(180)), 0, 0, 480, 240)
        canvas.drawString(30, 120, "5 days from USD 7,266", mode=3)
    page = readers.read(path).pages[0]
    assert texts(page.lines) == CARD
    assert texts(readers.reread(path, 1, [page.lines[1].box])[0]) == [CARD[1]]


def test_a_picture_within_a_text_page_is_read_too(readers, path):
    with pdf(path) as canvas:
        write_card(canvas)
        canvas.drawImage(ImageReader(picture([("Only 6 seats", 30, 120, 50)])), 40, 40, 240, 120)
    lines = readers.read(path).pages[0].lines
    assert texts(lines) == [*CARD, "Only 6 seats"]
    assert [line.source for line in lines] == ["text"] * 3 + ["ocr"]


def test_letters_drawn_as_outlines_are_read(readers, path):
    letters = [
        [(0, 0), (0, 30), (5, 30), (5, 17), (16, 17), (16, 30), (21, 30), (21, 0),
         (16, 0), (16, 12), (5, 12), (5, 0)],
        [(8, 0), (0, 30), (5, 30), (11, 7), (17, 30), (22, 30), (14, 0)],
        [(0, 0), (0, 30), (5, 30), (5, 5), (19, 5), (19, 0)],
        [(8, 0), (8, 25), (0, 25), (0, 30), (21, 30), (21, 25), (13, 25), (13, 0)],
    ]  # fmt: skip
    with pdf(path) as canvas:
        write_card(canvas)
        for index, corners in enumerate(letters):
            outline = canvas.beginPath()
            for number, (x, y) in enumerate(corners):
                (outline.lineTo if number else outline.moveTo)(40 + 25 * index + x, 100 + y)
            canvas.drawPath(outline, stroke=0, fill=1)
    assert texts(readers.read(path).pages[0].lines) == [*CARD, "HVLT"]


@pytest.mark.parametrize("shift", [3, 0xE000], ids=["other letters", "private characters"])
def test_a_font_that_maps_to_garbage_is_read_from_the_pixels(readers, path, shift):
    def garble(page, writer):
        mapping = DecodedStreamObject()
        mapping.set_data(b"begincmap 1 beginbfrange <21> <7A> <%04X> endbfrange" % (0x21 + shift))
        for font in page["/Resources"]["/Font"].values():
            font.get_object()[NameObject("/ToUnicode")] = writer._add_object(mapping)

    with pdf(path) as canvas:
        write_card(canvas)
    edit(path, garble)
    assert texts(readers.read(path).pages[0].lines) == CARD


def test_text_that_nobody_can_see_is_dropped(readers, path):
    with pdf(path) as canvas:
        write_card(canvas)
        canvas.drawString(500, 200, "Beside the page")
        canvas.drawString(40, 200, "Price USD 1,999")
        canvas.drawString(40, 150, "Under a box")
        canvas.setFillColor("white")
        canvas.rect(30, 140, 300, 80, stroke=0, fill=1)
        canvas.drawString(40, 100, "White on white")
        canvas.setFillColor("black")
        canvas.drawString(40, 200, "Price USD 1,499")
        window = canvas.beginPath()
        window.rect(300, 0, 50, 50)
        canvas.clipPath(window, stroke=0)
        canvas.drawString(40, 60, "Clipped away")
    assert texts(readers.read(path).pages[0].lines) == [*CARD, "Price USD 1,499"]


@pytest.mark.parametrize(("drawn", "flag"), [(90, 90), (0, 90), (0, 180), (90, 0)])
def test_the_page_comes_out_upright_however_it_is_drawn_and_flagged(readers, path, drawn, flag):
    with pdf(path, (400, 600) if drawn else (600, 400)) as canvas:
        canvas.translate(400 if drawn else 0, 0)
        canvas.rotate(drawn)
        write_card(canvas)
        canvas.drawString(40, 100, "Flights and hotels")
    edit(path, lambda page, _: page.rotate(flag))
    page = readers.read(path).pages[0]
    assert (page.aspect, texts(page.lines[:3])) == (1.5, CARD)
    assert texts(readers.reread(path, 1, [page.lines[1].box])[0]) == [CARD[1]]


def test_boxes_are_fractions_of_the_crop_box(readers, path):
    with pdf(path) as canvas:
        write_card(canvas)
        canvas.drawString(40, 50, "Printer's marks")
    edit(path, lambda page, _: setattr(page, "cropbox", RectangleObject((20, 200, 420, 400))))
    page = readers.read(path).pages[0]
    assert texts(page.lines) == CARD
    assert line_with(page, "Seoul").box[:2] == pytest.approx((20 / 380, 0.24), abs=0.01)


def test_an_empty_password_is_no_obstacle(readers, path):
    with pdf(path, encrypt=StandardEncryption("", "owner", canCopy=0, strength=128)) as canvas:
        write_card(canvas)
    assert texts(readers.read(path).pages[0].lines) == CARD


def test_small_print_on_a_poster(readers, path):
    with pdf(path, (1684, 2384)) as canvas:
        small = picture([("Deposit USD 300 by 15 May", 10, 20, 24)], (400, 40))
        canvas.drawImage(ImageReader(small), 900, 300, 166, 16)
    assert texts(readers.read(path).pages[0].lines) == ["Deposit USD 300 by 15 May"]
