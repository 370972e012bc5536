from dataclasses import replace

from tallyport.core.geometry import Box
from tallyport.core.reading import Reading
from tallyport.documents.layout import Layout
from tallyport.documents.markdown import to_markdown
from tallyport.documents.repair import split_at_gutters
from tallyport.documents.second_look import look_again
from tallyport.documents.sections import Section, Sections
from tests.pages import layout, page, part


def sections(document):
    def heading(line):
        return Section(line.text, line.span()) if line.text.isupper() else None

    found = Sections(document, heading).all
    return {section.kind: [line.text for line in section.lines] for section in found}


def test_lines_follow_the_heading_of_their_own_column():
    text = "LEFT | RIGHT\none | three\ntwo | four\n\nfar below"
    assert sections(layout(text)) == {"LEFT": ["one", "two"], "RIGHT": ["three", "four"]}


def test_only_typed_text_runs_on_over_a_page_break():
    pages = ("\n.\n\n\nLIST\none", "\n.\n\n\ntwo")
    assert sections(layout(*pages, source="text")) == {"LIST": ["one", "two"]}
    assert sections(layout(*pages)) == {"LIST": ["one"]}


def test_a_line_run_across_a_gutter_is_cut():
    row = "Walk along the old city wall | Hotel with breakfast"
    whole = layout("\n".join([row] * 6))
    left, right = whole.lines[4:6]
    joined = left.with_words(left.line.words + right.line.words)
    spoilt = Layout([joined, *(line for line in whole.lines if line not in (left, right))])
    assert [x.text for x in split_at_gutters(spoilt).lines] == [x.text for x in whole.lines]


def test_a_second_look_replaces_lines_and_confirms_none_that_it_misses():
    flyer = part("P34,800\n5 days\nhotel", second=["P84,800"])
    first = Layout.of([flyer])
    price, days, _ = first.lines
    again = look_again(first, [flyer], [(price.page, Box(0, 0, 1, 1))], to_confirm={price, days})
    assert [line.text for line in again.lines] == ["P84,800", "hotel"]


def markdown(text):
    return to_markdown(Reading("png", (replace(page(text), number=1),)))


def test_markdown_has_headings_lists_and_strikes_and_escapes_the_rest():
    text = markdown("[50] Korea\n• Hotel <b>*free*</b>\n~OCT ~5 NOV 9\n# 1 choice")
    assert text.splitlines()[2:] == [
        "# Korea  ",
        r"- Hotel \<b\>\*free\*\</b\>  ",
        "~~OCT 5~~ NOV 9  ",
        r"\# 1 choice",
    ]


def test_markdown_sets_a_grid_as_a_table():
    text = markdown("[50] Rates for the whole year\nRoom | Price\nTwin | $500\nQuad | $400")
    assert "| Room | Price |\n| --- | --- |\n| Twin | $500 |\n| Quad | $400 |" in text


def test_markdown_reads_columns_of_prose_one_after_the_other():
    rows = (f"left column, line number {n} of it | right column, line number {n}" for n in (1, 2))
    lines = [line.strip() for line in markdown("\n".join(rows)).splitlines() if "column" in line]
    assert [line.split()[0] for line in lines] == ["left", "left", "right", "right"]
