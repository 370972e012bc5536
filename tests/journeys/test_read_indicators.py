"""An analyst reads a published tape's figures, and what is behind them."""

import csv
import io
import json
from decimal import Decimal
from importlib.resources import files

import polars as pl

from tests.line.tapes import HEADER, NOVEMBER, codes, instalments, sheets_of

SAMPLES = files("tallyport.packs.receivables") / "samples"
ALFA, LATE = instalments(), instalments("Beta", (1000,), paid=0)


def test_a_sample_tape_gives_its_labelled_figures_in_every_view(analyst):
    labels = json.loads((SAMPLES / "labels.json").read_text("utf-8"))
    label = next(one for one in labels if one["file"].endswith("carteira-2026-11.xlsx"))
    analyst.send_all(SAMPLES / "faz-de-conta", as_of=None)

    figures = analyst.figures("--by-project")

    assert {name: figures[name] for name in label["indicators"]} == label["indicators"]
    balance = Decimal(figures["outstanding_balance"])
    assert sum(Decimal(one["outstanding_balance"]) for one in figures["projects"]) == balance
    for name, column in (("--explain=outstanding_balance", "adds"), ("--transfer", "balance")):
        assert sum(Decimal(row[column]) for row in analyst.figures(name)["rows"]) == balance
    steps = analyst.figures("--bridge")
    moves = ("opening", "sales", "receipts", "cancellations", "other_changes")
    assert sum(Decimal(steps[move]) for move in moves) == Decimal(steps["closing"]) == balance
    for view in ("--trend", "--by-project", "--bridge", "--collect", "--explain=weighted_ltv"):
        assert analyst.indicators(view).status == 0
        assert len(pl.read_parquet(analyst.indicators(view, "--format", "parquet").content))


def test_figures_lead_to_contracts_and_cells(analyst):
    analyst.send("tape.csv", ALFA + LATE)

    (late,) = analyst.figures("--collect")["rows"]
    assert (late["project"], late["overdue"], late["days_late"]) == ("Beta", "2000.00", 46)
    rows = analyst.figures("--contract", "Beta/C-1")["rows"]
    assert [row["amount_cell"] for row in rows] == ["E14", "E15", "E16", "E17"]
    assert analyst.indicators("--contract", "C-1").status == 2
    assert analyst.figures()["coverage"]["weighted_ltv"]["missing"] == {"sale_price": 4}


def test_a_filter_that_matches_nothing_gives_no_figures(analyst):
    analyst.send("oct.csv", ALFA + LATE)
    rows = [[*row, "north" if row[1] == "C-1" else "south"] for row in ALFA + LATE]
    zoned = analyst.send("nov.csv", rows, [*HEADER, "Zone"], as_of=NOVEMBER)
    analyst.review("approve", zoned, "--set", "unit=")

    assert analyst.balance("--where", "project=Alfa") == 1200
    assert len(analyst.figures("--where", "zone=north", "--trend")["trend"]) == 1
    assert len(analyst.export("--where", "Zone=north", "--where", "amount=100")) == 2
    for wrong in ("project=Alpha", "colour=red", "amount=much"):
        assert analyst.indicators("--where", wrong).status == 2
    assert analyst.call("export", *analyst.scope, "--where", "colour=red").status == 2


def test_settings_change_checks_and_figures(analyst):
    analyst.send("oct.csv", ALFA + LATE)
    shorter = analyst.send("nov.csv", ALFA[:4] + LATE, as_of=NOVEMBER)
    assert codes(shorter) == ["contracts_absent"]
    assert analyst.figures()["npl90"] == "0.000000"

    changes = ("--set", "absent_contracts_share=0.8", "--set", "npl_days=60")
    analyst.call("settings", *analyst.scope, *changes)

    assert (analyst.balance(), analyst.figures()["npl90"]) == (4200, "0.952381")
    assert analyst.call("settings", *analyst.scope, "--set", "npl_days=soon").status == 2


def test_a_contract_that_was_left_out_comes_back_as_no_sale(analyst):
    analyst.review("approve", analyst.send("oct.csv", ALFA), "--exclude", "C-3=in doubt")
    analyst.send("nov.csv", instalments(amounts=(100, 200, 300, 50), paid=3), as_of=NOVEMBER)

    steps = analyst.figures("--bridge")

    names = ("opening", "sales", "receipts", "other_changes", "closing")
    assert [Decimal(steps[name]) for name in names] == [600, 200, -450, 300, 650]


def test_currencies_are_never_added(analyst):
    def priced(sign, rows):
        return [[*row[:4], f"{sign} {row[4]}", *row[5:]] for row in rows]

    analyst.send("a.csv", priced("R$", ALFA))
    dollars = analyst.send("b.csv", priced("US$", LATE))

    assert analyst.review("approve", dollars, "--waive", "mixed_currencies=near").status == 1
    assert analyst.balance() == 1200


def test_exports_keep_odd_headers_and_never_hold_a_formula(analyst):
    odd = ["state", "^a.*$", "*", "=SUM(1)"]
    rows = [[*row, "SP", "x", "y", "=1+1"] for row in ALFA]
    sent = analyst.send("tape.csv", rows, [*HEADER, *odd])
    guessed = [field for field, header in sent["mapping"].items() if header in odd]
    analyst.review("approve", sent, *(f"--set={field}=" for field in guessed))
    analyst.send("nov.csv", [*ALFA, ALFA[0]], as_of=NOVEMBER)

    def export(format, *options):
        return analyst.call("export", *analyst.scope, "--format", format, *options).content

    assert analyst.export()[0]["extra"] == dict(zip(odd, ["SP", "x", "y", "=1+1"], strict=True))
    row = next(csv.DictReader(io.StringIO(export("csv").decode())))
    assert (row["state"], row["extra.state"], row["'=SUM(1)"]) == ("published", "SP", "'=1+1")
    row = dict(zip(*sheets_of(export("xlsx"))["receivables"][:2], strict=True))
    assert (row["=SUM(1)"], row["extra.^a.*$"], row["extra.*"], row["amount"]) == (
        "=1+1",
        "x",
        "y",
        100.25,
    )
    assert pl.read_parquet(export("parquet"))["amount"].sum() == 2400
    assert len(pl.read_parquet(export("parquet", "--all"))) == 25
    assert {row["state"] for row in analyst.export("--all", "--as-of", NOVEMBER)} == {
        "needs_review"
    }


def test_explain_tells_of_files_datasets_and_editions(analyst):
    sent = analyst.send("tape.csv", ALFA)
    analyst.review("approve", sent, "--exclude", "C-1=in court")

    for ref in (sent["id"], sent["dataset"], analyst.figures()["edition"]):
        assert "in court" in analyst.call("explain", ref).out
    assert "tape.csv" in analyst.call("explain", sent["delivery"]).out
