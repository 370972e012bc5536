import csv
import json
from datetime import date
from decimal import Decimal

import pytest

import tallyport
from tests.line.tapes import HEADER, OCTOBER, instalments


def write(path, rows, header=HEADER):
    with path.open("w", newline="") as stream:
        csv.writer(stream).writerows([header, *rows])
    return path


def test_rows_are_typed_and_read_by_an_exported_layout(tmp_path):
    header = ["a", "b", "c", "d", "e", "f", "g"]
    names = ["project", "contract", "", "due_date", "amount", "paid_date", "paid_amount"]
    fields = {name: column for name, column in zip(names, header, strict=True) if name}
    (tmp_path / "layout.json").write_text(json.dumps({"columns": header, "fields": fields}))
    path = write(tmp_path / "tape.csv", instalments(), header)

    rows = tallyport.extract(path, "receivables", layout=tmp_path / "layout.json", as_of=OCTOBER)

    assert (len(rows), all(row.passed for row in rows)) == (12, True)
    last = rows[-1]
    assert (last.values["amount"], last.values["due_date"]) == (Decimal(300), date(2026, 12, 15))
    (cell,) = last.evidence["amount"]
    assert (cell.file, cell.row, cell.column) == ("tape.csv", 13, 5)
    assert (last.as_of, last.extra) == (date(2026, 10, 31), {"c": "Davi Melo"})


def test_one_bad_row_holds_its_table(tmp_path):
    rows = instalments()
    rows[6][4] = rows[10][4] = "tbc"

    records = tallyport.extract(write(tmp_path / "t.csv", rows), "receivables", as_of=OCTOBER)

    assert not any(record.passed for record in records)
    own = records[10].problems[0]
    assert (own.code, own.place.row, own.place.text) == ("unreadable", 12, "tbc")


@pytest.mark.parametrize(
    ("options", "message"),
    [({"layout": __file__}, "not a layout"), ({"as_of": "31/10"}, "not a date")],
)
def test_wrong_calls_raise(options, message):
    with pytest.raises(tallyport.UsageError, match=message):
        tallyport.extract(__file__, "receivables", **options)
