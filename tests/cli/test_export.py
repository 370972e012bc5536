"""Every format keeps types exact, and text as text."""

import csv
import io
import json
import zipfile
from datetime import date
from decimal import Decimal

import polars as pl

FORMULA = "=1+1"


def test_formats_keep_types_and_never_hold_a_formula(line, notice, tmp_path):
    def export(format):
        return line.call("export", *line.scope, "--format", format).content

    assert pl.read_parquet(export("parquet")).is_empty()
    line.run(notice("@a.pdf", f"Item: {FORMULA}", "Price: 120.123456", "Was: 100"))
    offers = [{"start": "2099-05-01", "price": "99.50"}]
    options = ("--set", f"offers={json.dumps(offers)}", "--waive", "dearer=prices rose")
    line.approve(line.held()[0]["id"], *options)

    (row,) = csv.DictReader(io.StringIO(export("csv").decode()))
    assert (row["item"], row["file"], row["saving"]) == (f"'{FORMULA}", "'@a.pdf", "-20.123456")
    assert json.loads(row["offers"]) == offers

    (row,) = pl.read_parquet(export("parquet")).to_dicts()
    assert (row["item"], row["price"], row["tags"]) == (FORMULA, Decimal("120.123456"), [])
    assert row["offers"] == [{"start": date(2099, 5, 1), "price": Decimal("99.50")}]

    line.call("export", *line.scope, "--output", tmp_path / "out.xlsx")
    with zipfile.ZipFile(tmp_path / "out.xlsx") as book:
        sheet = book.read("xl/worksheets/sheet1.xml").decode()
    assert f"<t>{FORMULA}</t>" in sheet
    assert "<v>120.123456</v>" in sheet
    assert "<f>" not in sheet
