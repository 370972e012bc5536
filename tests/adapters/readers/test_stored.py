from tallyport.adapters.readers.stored import dump_lines, dump_reading, load_lines, load_reading
from tallyport.core.geometry import Box
from tallyport.core.reading import Line, Page, Reading, Word

BOX = Box(0.1, 0.25, 0.5, 0.3)
LINE = Line((Word("₱1,288", BOX, 0.875, struck=True), Word("Perú", BOX)), BOX, 0.05, "ocr", True)


def test_a_reading_comes_back_as_it_was():
    reading = Reading("pdf", (Page(1, 0.75, (LINE,), (BOX,)), Page(2, 1.5, ())))
    assert load_reading(dump_reading(reading)) == reading


def test_lines_come_back_by_region():
    assert load_lines(dump_lines([[LINE], []])) == [[LINE], []]
