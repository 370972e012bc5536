"""Lines rebuilt from a text layer."""

import pytest

from tallyport.adapters.readers.characters import plain_text
from tests.adapters.readers.drawing import CARD, line_with, pdf, struck, texts, write_card


def test_true_text_is_taken_as_it_is(readers, path):
    with pdf(path) as canvas:
        write_card(canvas)
        canvas.setFont("Helvetica-Bold", 28)
        canvas.drawString(40, 100, "Book now")
    (page,) = readers.read(path).pages
    assert texts(page.lines) == [*CARD, "Book now"]
    assert {line.source for line in page.lines} == {"text"}
    assert [(round(line.size * 400), line.bold) for line in page.lines[2:]] == [
        (14, False),
        (28, True),
    ]
    assert page.lines[3].box[:2] == pytest.approx((0.1, 0.69), abs=0.01)


def test_cells_are_lines_and_pieces_drawn_out_of_order_are_joined(readers, path):
    with pdf(path) as canvas:
        canvas.drawString(40 + canvas.stringWidth("Twin "), 300, "room")
        canvas.drawString(40, 270, "Single")
        canvas.drawString(110, 270, "1,150")
        canvas.drawString(40, 300, "Twin")
    assert texts(readers.read(path).pages[0].lines) == ["Twin room", "Single", "1,150"]


def test_letter_spaced_headings(readers, path):
    with pdf(path) as canvas:
        canvas.drawString(40, 300, "GRAND TOUR", charSpace=7)
        canvas.drawString(40, 260, "T R A V E L   D A T E S", charSpace=0)
    assert texts(readers.read(path).pages[0].lines) == ["GRAND TOUR", "TRAVEL DATES"]


def test_text_drawn_twice_is_read_once(readers, path):
    with pdf(path) as canvas:
        canvas.drawString(40, 300, "Hall 1100")
        for x, piece in ((40.4, "Hall"), (40.4 + canvas.stringWidth("Hall "), "1100")):
            canvas.drawString(x, 300, piece)
    assert texts(readers.read(path).pages[0].lines) == ["Hall 1100"]


def test_superscripts_and_ligatures(readers, path):
    with pdf(path) as canvas:
        for y, before, raised, after in ((300, "15", "th", " ﬂight"), (250, "$499", "00", " each")):
            text = canvas.beginText(40, y)
            for piece, size, rise in ((before, 14, 0), (raised, 9, 5), (after, 14, 0)):
                text.setFont("Vera", size)
                text.setRise(rise)
                text.textOut(piece)
            canvas.drawText(text)
    assert texts(readers.read(path).pages[0].lines) == ["15th flight", "$499 00 each"]


def test_symbol_fonts_give_bullets_and_no_private_characters():
    assert plain_text("\uf0b7 Hotel\u200b\x07 \uf0fc") == "• Hotel ✓"
    assert plain_text("§ü", "ABCDEF+Wingdings") == "•✓"


def test_a_line_drawn_over_a_word_strikes_it(readers, path):
    with pdf(path) as canvas:
        canvas.drawString(40, 300, "Was 1,500 now 1,288")
        canvas.line(40 + canvas.stringWidth("Was "), 305, 40 + canvas.stringWidth("Was 1,500"), 305)
        canvas.drawString(40, 250, "Crossed")
        canvas.line(38, 249, 98, 261)
        canvas.drawString(40, 200, "Underlined")
        canvas.line(40, 198.5, 120, 198.5)
        canvas.rect(30, 140, 200, 17)
        canvas.drawString(40, 144, "In a tight cell")
    page = readers.read(path).pages[0]
    assert struck(page.lines) == ["1,500", "Crossed"]
    assert line_with(page, "now").text == "Was 1,500 now 1,288"
