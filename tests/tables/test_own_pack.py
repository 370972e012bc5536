"""A user's pack file, with no code."""

import pytest

from tallyport.adapters.pack_loader import PackSource
from tests.tables.driver import read, text
from tests.tables.files import xlsx

STOCK = PackSource(
    "stock",
    """
    name = "stock"
    reads = "tables"
    key = ["sku"]
    checks = [
      { code = "negative_stock", field = "quantity", must = ">= 0" },
      { code = "at_a_loss", field = "price", must = ">= cost", warn = true },
    ]
    [fields]
    sku = { type = "text", required = true, labels = ["item code"] }
    quantity = { type = "integer", required = true, labels = ["on hand"] }
    price = { type = "money" }
    cost = { type = "money" }
    fragile = { type = "boolean" }
    tags = { type = "text", many = true }
    sizes = { type = "integer", many = true }
    markets = { type = "choice", many = true, choices = ["home", "export"] }
    grade = { type = "choice", choices = ["new", "used"], words = { used = ["second hand"] } }
    """,
)
HEADER = "Item code;Qty;Price;Cost;Fragile;Tags;Sizes;Markets;Grade"
LINES = [
    "001;12;9.90;5.00;yes;red, large;38, 40;Home;New",
    "002;1,200;19.90;7.25;no;blue;42;home, Export;Second hand",
    "003;0;5.00;2.00;;;;;NEW",
]


def stock(old="", new=""):
    return read(text(HEADER, *LINES).replace(old, new), STOCK, country="GB")


def test_every_type_of_field():
    table = stock()
    assert table["sku"] == ["001", "002", "003"]
    assert table["quantity"] == [12, 1200, 0]
    assert table["fragile"] == [True, False, None]
    assert table["tags"] == [["red", "large"], ["blue"], None]
    assert table["sizes"] == [[38, 40], [42], None]
    assert table["markets"] == [["home"], ["home", "export"], None]
    assert table["grade"] == ["new", "used", "new"]
    assert not table.problems


def test_whole_numbers_follow_the_files_decimal_mark():
    content = text("Item code;Qty;Price", "A1;1.200;9,90", "A2;3,00;1,50", "A3;7;2,50")
    table = read(content, STOCK)
    assert (table["quantity"], table.held) == ([1200, 3, 7], set())


def test_stored_booleans():
    rows = [["SKU", "On hand", "Fragile"], ["A1", 1, True], ["A2", 0, False]]
    table = read(xlsx(rows), STOCK)
    assert (table["quantity"], table["fragile"]) == ([1, 0], [True, False])


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("002;", "001;", "duplicate_key"),
        (";12;", ";-12;", "negative_stock"),
        (";12;", ";;", "missing_quantity"),
        (";12;", ";12.5;", "unreadable"),
        (";yes;", ";perhaps;", "unreadable"),
        ("38, 40", "38, XL", "unreadable"),
        (";Home;", ";Moon;", "unknown_word"),
        (";NEW", ";Broken", "unknown_word"),
    ],
)
def test_what_holds(old, new, code):
    assert stock(old, new).held == {code}


def test_a_check_may_only_warn():
    table = stock("9.90;5.00", "4.90;5.00")
    assert (table.held, table.warned) == (set(), {"at_a_loss"})
    assert table.message("at_a_loss") == "Row 2: the price must be at least cost."


def test_a_pack_of_nothing_but_text():
    pack = PackSource(
        "people",
        'name = "people"\nreads = "tables"\n'
        'fields = { name = { type = "text", required = true }, town = { type = "text" } }',
    )
    table = read(text("Name;Town", "Ana;Porto", "Rui;", "Eva;Faro", "Ivo;"), pack)
    assert table["name"] == ["Ana", "Rui", "Eva", "Ivo"]
