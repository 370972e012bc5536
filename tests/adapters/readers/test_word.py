import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from tests.adapters.readers.drawing import CARD, card, encoded, line_with, struck, texts

TEXT_BOX = "<w:txbxContent><w:p><w:r><w:t>Early bird</w:t></w:r></w:p></w:txbxContent>"


@pytest.fixture
def document():
    return docx.Document()


@pytest.fixture
def read(readers, path, document):
    def saved_and_read():
        document.save(path)
        return readers.read(path).pages

    return saved_and_read


def test_styles_lists_and_headers(document, read):
    document.sections[0].header.paragraphs[0].text = "Sunrise Tours"
    document.add_heading("Bali Escape")
    document.add_paragraph("Hotel", "List Bullet")
    document.add_paragraph("Arrive", "List Number")
    document.add_paragraph("Depart", "List Number")
    (page,) = read()
    assert texts(page.lines) == [
        "Sunrise Tours",
        "Bali Escape",
        "• Hotel",
        "1. Arrive",
        "2. Depart",
    ]
    heading, item = page.lines[1:3]
    assert heading.bold and not item.bold and heading.size > item.size


def test_cells_stand_in_columns(document, read):
    table = document.add_table(3, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Rates"
    for cell, text in zip(table._cells[2:], ["Adult", "Child", "899", "499"], strict=True):
        cell.text = text
    _, adult, child, full, reduced = read()[0].lines
    assert (adult.box.left, child.box.left) == (full.box.left, reduced.box.left)
    assert adult.box.top == child.box.top < full.box.top
    assert adult.box.right < child.box.left


def test_long_text_wraps_and_runs_on_to_further_pages(document, read):
    words = [f"word{number}" for number in range(900)]
    document.add_paragraph(" ".join(words))
    document.add_page_break()
    document.add_paragraph("Terms")
    *flowing, last = read()
    lines = [line for page in flowing for line in page.lines]
    assert len(flowing) == 2
    assert " ".join(texts(lines)).split() == words
    assert all(line.box.right < 1 and line.box.bottom < 1 for line in lines)
    assert texts(last.lines) == ["Terms"]


def test_hidden_and_deleted_text_is_dropped_and_struck_text_marked(document, read):
    paragraph = document.add_paragraph("USD ")
    paragraph.add_run("1,500").font.strike = True
    paragraph.add_run(" net 700").font.hidden = True
    for change in (
        "<w:del {}><w:r><w:delText> 1,400</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t> 1,2</w:t></w:r><w:r><w:t>88</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    lines = read()[0].lines
    assert (texts(lines), struck(lines)) == (["USD 1,500 1,288"], ["1,500"])


def test_a_text_box_is_read_once(document, read):
    compatible = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    both_ways = (
        f"<mc:AlternateContent {compatible} {nsdecls('w', 'wp')}>"
        f"<mc:Choice><w:drawing><wp:anchor>{TEXT_BOX}</wp:anchor></w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict>{TEXT_BOX}</w:pict></mc:Fallback></mc:AlternateContent>"
    )
    document.add_paragraph("Offer").add_run()._r.append(parse_xml(both_ways))
    assert texts(read()[0].lines) == ["Offer", "Early bird"]


def test_pictures_are_read_and_looked_at_again(readers, path, document, read):
    document.add_paragraph("See below")
    document.add_picture(io.BytesIO(encoded(card())), width=Pt(300))
    (page,) = read()
    assert texts(page.lines) == ["See below", *CARD]
    typed, drawn = readers.reread(path, 1, [page.lines[0].box, line_with(page, "USD").box])
    assert (typed, texts(drawn)) == ([page.lines[0]], [CARD[1]])
