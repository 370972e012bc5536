import io

import pptx
import pytest
from pptx.util import Pt

from tests.adapters.readers.drawing import CARD, card, encoded, line_with, struck, texts

TITLE_AND_BODY, BLANK = 1, 6


@pytest.fixture
def deck():
    return pptx.Presentation()


@pytest.fixture
def shapes(deck):
    return deck.slides.add_slide(deck.slide_layouts[BLANK]).shapes


@pytest.fixture
def read(readers, path, deck):
    def saved_and_read():
        deck.save(path)
        return readers.read(path).pages

    return saved_and_read


def add_text(shapes, text, left, top):
    box = shapes.add_textbox(Pt(left), Pt(top), Pt(200), Pt(30))
    box.text = text
    return box


def test_placeholders_take_their_place_size_and_bullets_from_the_template(deck, read):
    slide = deck.slides.add_slide(deck.slide_layouts[TITLE_AND_BODY])
    slide.shapes.title.text = "Bali Escape"
    slide.placeholders[1].text = "Hotel\nFlights"
    lines = read()[0].lines
    assert texts(lines) == ["Bali Escape", "• Hotel", "• Flights"]
    assert [round(line.size * 540) for line in lines] == [44, 32, 32]
    assert lines[0].box.centre_x == pytest.approx(0.5, abs=0.01)


def test_grouped_shapes_move_with_their_group(shapes, read):
    group = shapes.add_group_shape()
    add_text(group.shapes, "USD 899", 0, 0)
    group.left, group.top = Pt(360), Pt(270)
    assert read()[0].lines[0].box[:2] == pytest.approx((0.5, 0.5), abs=0.02)


def test_tables_and_cropped_pictures(shapes, read):
    table = shapes.add_table(1, 2, Pt(36), Pt(20), Pt(600), Pt(40)).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Adult", "899"
    image = shapes.add_picture(io.BytesIO(encoded(card())), Pt(100), Pt(270), Pt(480), Pt(140))
    image.crop_bottom = 0.42
    (page,) = read()
    assert texts(page.lines) == ["Adult", "899", *CARD[:2]]
    assert line_with(page, "899").box.left == pytest.approx(336 / 720, abs=0.02)
    assert line_with(page, "Seoul").box.centre_y == pytest.approx(320 / 540, abs=0.02)


def test_only_what_is_shown_is_read(deck, shapes, read):
    old = add_text(shapes, "1,500", 50, 50)
    old.text_frame.paragraphs[0].runs[0].font._element.set("strike", "sngStrike")
    add_text(shapes, "Left beside the slide", 900, 50)
    hidden = deck.slides.add_slide(deck.slide_layouts[BLANK])
    add_text(hidden.shapes, "Last year", 50, 50)
    hidden.element.set("show", "0")
    shown, skipped = read()
    assert (texts(shown.lines), struck(shown.lines), skipped.lines) == (["1,500"], ["1,500"], ())
