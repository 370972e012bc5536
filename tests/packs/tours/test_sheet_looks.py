import pytest
import xlsxwriter

from tallyport.adapters.readers.plain.files import read_plain
from tallyport.adapters.readers.stored import dump_reading, load_reading
from tests.packs.tours import looks
from tests.packs.tours.plain import told, tours_in, written

HEADER = "Tour|Days|Departure|Price per person USD"
FIRST, SECOND, JAVA = "Bali|4|2045-03-14|399", "Bali|4|2045-03-21|349", "Java|5|2045-04-02|499"
BALI, ON_SALE = "Bali 4/ USD 349: 03-14 399, 03-21 349", "Java 5/ USD 499: 04-02 499"
COLOUR = " ! unexplained_colour"


def every(mark, row):
    return "|".join(mark + cell for cell in row.split("|"))


IN_ANY_FILE = {
    "a struck row": (
        [HEADER, FIRST, every("~", SECOND), every("~", JAVA)],
        ["Bali 4/ USD 399: 03-14 399, 03-21 399 sold out", f"{ON_SALE} sold out"],
    ),
    "struck parts": (
        [HEADER, "Bali|4|March 7, [14], 21, 2045|[450] 399", JAVA],
        ["Bali 4/ USD 399: 03-07 399, 03-14 399 sold out, 03-21 399", ON_SALE],
    ),
    "a red row": ([HEADER, FIRST, every("#ffc7ce ", SECOND), JAVA], [BALI + COLOUR, ON_SALE]),
    "a grey date": (
        [HEADER, FIRST, SECOND, "Java|5|^999999 2045-04-02|499"],
        [BALI, ON_SALE + COLOUR],
    ),
}
SHEETS = {
    "a struck date": (
        [HEADER, "Bali|4|~2045-03-14|399", SECOND],
        [BALI.replace("399", "399 sold out")],
    ),
    "a row entered again": ([HEADER, "~Bali|~4|~2045-03-14|~299", FIRST, SECOND], [BALI]),
    "a new price": (
        [f"{HEADER}|Promo price", "Java|5|2045-04-02|~599|499", f"{FIRST}|", f"{SECOND}|"],
        [ON_SALE, BALI],
    ),
    "no new price": (
        [HEADER, FIRST, "Bali|4|2045-03-21|~349"],
        ["Bali 4/ USD 399: 03-14 399, 03-21 399 ! unplaced_sold_out ! unclear_date_price"],
    ),
    "a price only on the struck date": (
        [HEADER, "Bali|4|~2045-03-14|399", "Bali|4|2045-03-21|on request", JAVA],
        [
            "Bali 4/ None None: 03-14 399 sold out, 03-21 None"
            " ! missing_price_from ! missing_currency ! unclear_date_price",
            ON_SALE,
        ],
    ),
    "one of two date columns": (
        ["Tour|Days|Departure 1|Departure 2|Price pp USD", "Java|5|2045-04-02|~2045-04-09|499"],
        [f"{ON_SALE}, 04-09 499 sold out"],
    ),
    "a corrected month": (
        [HEADER, "Java|5|[March] April 2, 2045|499"],
        [f"{ON_SALE} ! unread_date"],
    ),
    "a struck heading": (
        ["~Java Temples 5D4N", "Departure|Price pp USD", "2045-04-02|499", "2045-04-09|499"],
        ["Java Temples 5/4 USD 499: 04-02 499, 04-09 499 ! unplaced_sold_out"],
    ),
    "bands and a header": (
        [every("#1f4e78 ^ffffff ", HEADER), FIRST, every("#ddebf7 ", SECOND), JAVA],
        [BALI, ON_SALE],
    ),
    "bands by tour": (
        [HEADER, every("#f2f2f2 ", FIRST), every("#f2f2f2 ", SECOND), JAVA],
        [BALI, ON_SALE],
    ),
    "a column's own style": (
        [HEADER, *(row[:-3] + "#ffff00 ^ff0000 " + row[-3:] for row in (FIRST, SECOND, JAVA))],
        [BALI, ON_SALE],
    ),
    "most rows are red": (
        [HEADER, every("#ff0000 ", FIRST), every("#ff0000 ", SECOND), every("#c6efce ", JAVA)],
        [BALI + COLOUR, ON_SALE],
    ),
    "colours that words explain": (
        [
            f"{HEADER}|Status",
            every("#ff0000 ", f"{FIRST}|Sold out"),
            every("#ffff00 ", f"{SECOND}|Few left"),
            f"{JAVA}|^00b050 Open",
        ],
        [BALI.replace("399", "399 sold out"), ON_SALE],
    ),
    "a colour that they do not": (
        [f"{HEADER}|Status", f"{FIRST}|Open", f"{SECOND}|Open", every("#ffff00 ", f"{JAVA}|Open")],
        [BALI, ON_SALE + COLOUR],
    ),
    "a blank red status": (
        [f"{HEADER}|Status", f"{FIRST}|Open", f"{SECOND}|", f"{JAVA}|#ff0000 "],
        [BALI, ON_SALE + COLOUR],
    ),
    "a legend": (
        [HEADER, FIRST, SECOND, every("#c6efce ", JAVA), "", "Green = available"],
        [BALI + COLOUR, ON_SALE + COLOUR],
    ),
}


def read(tmp_path, write, rows, **hidden):
    write(tmp_path / "tours", rows, **hidden)
    return list(map(told, tours_in(tmp_path / "tours")))


@pytest.mark.parametrize("write", [looks.xlsx, looks.xls, looks.ods, looks.html])
@pytest.mark.parametrize(("rows", "expected"), IN_ANY_FILE.values(), ids=IN_ANY_FILE)
def test_formats_count_in_any_kind_of_file(tmp_path, write, rows, expected):
    assert read(tmp_path, write, rows) == expected


@pytest.mark.parametrize(("rows", "expected"), SHEETS.values(), ids=SHEETS)
def test_what_a_format_means(tmp_path, rows, expected):
    assert read(tmp_path, looks.xlsx, rows) == expected


@pytest.mark.parametrize("write", [looks.xlsx, looks.xls, looks.ods])
def test_what_is_hidden_is_not_published(tmp_path, write):
    rows = [HEADER, FIRST, SECOND, "Java|5|2044-04-02|299", JAVA, "Flores|3|2045-05-02|299"]
    rows = [
        row.replace("|", "|99|" if n else "|Net price pp USD|", 1) for n, row in enumerate(rows)
    ]
    assert read(tmp_path, write, rows, hidden_rows=[2, 3, 5], hidden_columns=[1]) == [
        "Bali 4/ USD 399: 03-14 399 ! hidden_rows",
        ON_SALE,
        "Flores 3/ USD 299: 05-02 299 ! hidden_rows",
    ]


@pytest.mark.parametrize(
    ("mark", "code"),
    [
        (lambda sheet, _: sheet.write_comment("C2", "Ana: fully booked"), "unplaced_comment"),
        (
            lambda sheet, struck: sheet.conditional_format(
                "A2:D2", {"type": "formula", "criteria": "=$Z2=1", "format": struck}
            ),
            "unread_formats",
        ),
    ],
)
def test_a_comment_or_a_formula_may_take_a_row_off_sale(tmp_path, mark, code):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER.split("|"))
        sheet.write_row(1, 0, JAVA.split("|"))
        mark(sheet, book.add_format({"font_strikeout": True}))
    assert list(map(told, tours_in(tmp_path / "a.xlsx"))) == [f"{ON_SALE} ! {code}"]


def test_formats_are_stored_with_the_reading(tmp_path):
    looks.xlsx(tmp_path / "a.xlsx", [HEADER, every("~#ff0000 ", JAVA)], hidden_rows=[1])
    reading = read_plain(tmp_path / "a.xlsx", "workbook")
    assert load_reading(dump_reading(reading)).cells.grids[0].marks[0].struck


@pytest.mark.parametrize(
    ("date", "ending"),
    [
        ("<s>March 12-15, 2045</s>", "03-05 399"),
        ("<font color=red>March 12-15, 2045</font>", "03-05 399, 03-12 399" + COLOUR),
    ],
)
def test_a_web_pages_dates_are_marked_as_a_sheets_are(tmp_path, date, ending):
    page = (
        "<h1>Bali Escape 4D3N</h1><p><del>USD 450</del> USD 399 per person</p>"
        f"<h3>Departures</h3><ul><li>March 5-8, 2045<li>{date}</ul>"
    )
    assert list(map(told, tours_in(written(tmp_path, page)))) == [
        f"Bali Escape 4/3 USD 399: {ending}"
    ]
