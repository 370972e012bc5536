import numpy as np
import pytest
from PIL import Image, ImageDraw

from tallyport.adapters.readers.ocr.ink import Ink, measure
from tallyport.adapters.readers.ocr.recogniser import Glyph
from tallyport.adapters.readers.ocr.script import in_latin, with_zeros_told_apart
from tallyport.adapters.readers.ocr.strips import Strip, rejoined
from tallyport.adapters.readers.ocr.words import _spans
from tallyport.core.geometry import Box
from tests.adapters.readers.drawing import card, font, line_with, picture, struck, texts


def test_words_have_their_own_boxes(read_picture):
    amount = line_with(read_picture(card()), "USD").words[-1]
    left = 30 + font(28).getlength("5 days from USD ")
    drawn = Box(left / 480, 96 / 240, (left + font(28).getlength("1,288")) / 480, 124 / 240)
    assert amount.box == pytest.approx(drawn, abs=0.02)
    assert 0.9 < amount.confidence <= 1


def test_size_is_that_of_the_type_whatever_its_case_or_slant(read_picture):
    image = picture([("TRAVEL DATES", 30, 40, 30), ("per person sharing", 30, 100, 30)], (500, 400))
    slanted = picture([("Limited seats available", 60, 100, 30)], (500, 200))
    image.paste(slanted.rotate(15, Image.Resampling.BICUBIC, fillcolor="white"), (0, 170))
    page = read_picture(image)
    assert [line.size * 400 for line in page.lines] == pytest.approx([30] * 3, rel=0.15)
    assert page.lines[2].box.height > 2 * page.lines[2].size


def test_a_wide_gap_starts_another_line(read_picture):
    page = read_picture(picture([("Adult fare", 30, 60, 26), ("USD 899", 205, 60, 26)]))
    assert texts(page.lines) == ["Adult fare", "USD 899"]


def test_a_headline_a_fifth_of_the_page_high_is_read_whole(readers, read_picture, path):
    page = read_picture(picture([("$3,488", 40, 450, 240)], (1000, 1000), paper="navy", ink="gold"))
    assert texts(page.lines) == ["$3,488"]
    assert texts(readers.reread(path, 1, [page.lines[0].box])[0]) == ["$3,488"]


@pytest.mark.parametrize(("colour", "rise"), [("black", 0), ("red", 0), ("red", 10)])
def test_strike_through(readers, read_picture, path, colour, rise):
    image = picture([("P12,888", 30, 60, 40), ("P10,888", 30, 160, 40)])
    ImageDraw.Draw(image).line((26, 60 + rise, 196, 60 - rise), fill=colour, width=4)
    assert struck(read_picture(image).lines) == ["P12,888"]
    assert struck(readers.reread(path, 1, [Box(0, 0, 0.5, 1)])[0]) == ["P12,888"]


def test_dashes_underlines_and_table_rules_strike_nothing(read_picture):
    rows = ["12-16 — 19-23", "Underlined 2027", "FEE HEFT 444"]
    image = picture([(text, 30, 50 + 60 * row, 30) for row, text in enumerate(rows)])
    for y in (124, 152, 188):
        ImageDraw.Draw(image).line((20, y, 400, y), fill="black", width=2)
    page = read_picture(image)
    assert (len(page.lines), struck(page.lines)) == (3, [])


def test_a_second_look_gives_whole_lines_of_each_region_only(readers, read_picture, path):
    texts_drawn = [
        ("Departures every Friday from October to March", 40, 100, 30),
        ("NOV 12 - 16", 40, 300, 30),
        ("(+$15/pax)", 290, 304, 11),
        ("Not asked for", 40, 350, 30),
    ]
    first = read_picture(picture(texts_drawn, (900, 600)))
    part, row, blank = Box(0.4, 0.14, 0.5, 0.2), Box(0, 0.46, 0.5, 0.56), Box(0.7, 0.8, 0.9, 0.9)
    looks = readers.reread(path, 1, [part, row, blank])
    assert list(map(texts, looks)) == [[texts_drawn[0][0]], ["NOV 12 - 16", "(+$15/pax)"], []]
    assert looks[1][0].box == pytest.approx(line_with(first, "NOV").box, abs=0.01)


@pytest.mark.parametrize(
    ("read", "meant"),
    [("N0V", "NOV"), ("0CT0BER", "OCTOBER"), ("Rs.2O,49O/-", "Rs.20,490/-")]
    + [(sound, sound) for sound in ("10OCT", "20NOV", "5J0A1", "10D9N", "NOV05", "PR100")],
)
def test_o_and_zero_go_by_their_neighbours(read, meant):
    assert with_zeros_told_apart(read) == meant


def glyphs_read_from(drawn, read):
    width = round(font(34).getlength(drawn)) + 20
    ink = measure(np.asarray(picture([(drawn, 10, 24, 34)], (width, 48))), drawn)
    return in_latin([Glyph(text, 0, 0.99, 0) for text in read], ink)


def test_digits_picked_out_of_a_line_that_was_mostly_skipped_are_doubted():
    assert {glyph.confidence for glyph in glyphs_read_from("UNKNOWN SCRIPT", "710")} == {0.5}


def test_chinese_is_left_out_and_the_number_beside_it_stays():
    glyphs = glyphs_read_from("MM3999M", "价格3999元")
    assert "".join(glyph.text for glyph in glyphs).strip() == "3999"
    assert {glyph.confidence for glyph in glyphs} == {0.99}


@pytest.mark.parametrize(("last_at", "words"), [(85, ["2029"]), (105, ["202", "9"])])
def test_a_blank_splits_a_number_only_where_the_digits_stand_apart(last_at, words):
    crop = np.zeros((48, 140, 3), np.uint8)
    ink = Ink(size=32, middle=24, crop=crop, behind=crop[0, 0], gaps=[(68, 92)])
    glyphs = [
        Glyph(text, x, 0.99, 0) for text, x in zip("2029", (25, 45, 65, last_at), strict=True)
    ]
    assert [span.text for span in _spans(glyphs, ink)] == words


def test_overlapping_pieces_of_a_line_are_read_as_one():
    left, right, unit = (
        Strip(50, 20, 100, 40, 0),
        Strip(130, 20, 100, 40, 0),
        Strip(190, 30, 40, 16, 0),
    )
    assert rejoined([right, unit, left]) == [Strip(90, 20, 180, 40, 0), unit]
