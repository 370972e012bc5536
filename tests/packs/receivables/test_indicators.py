"""Figures that were worked out on paper, as of 31 March 2026."""

from datetime import date, timedelta

import pytest

from tallyport.packs.receivables import lists
from tallyport.packs.receivables.bridge import bridge, bridge_by_contract
from tallyport.packs.receivables.indicators import formulas
from tests.tables.driver import AS_OF, read, text

HEADER = (
    "Contract;Buyer;Sale price;Monthly income;Status;Type;Due date;Amount;Paid date;Paid amount"
)
ANA, RUI = "A1;Ana Lima;10000;1000;Active;Monthly", "B2;Rui Paz;5000;;Active;Monthly"
LINES = [
    f"{ANA};2026-02-28;100.00;2026-03-02;110.00",
    f"{ANA};2026-03-21;100.00;2026-03-21;40.00",
    f"{ANA};2026-04-30;200.00;2026-04-02;200.00",
    f"{ANA};2027-03-31;740.00;;",
    f"{RUI};2025-12-21;1000.00;;",
    f"{RUI};2026-03-31;2000.00;;",
    "C3;Eva Luz;900;500;Settled;Monthly;2026-01-15;800.00;2026-01-15;",
    "D4;Ivo Reis;7000;800;Cancelled;Monthly;2026-01-15;700.00;;",
]


@pytest.fixture(scope="module")
def tape():
    return read(text(HEADER, *LINES))


def test_all_thirteen(tape):
    figures = tape.figures
    del figures["coverage"]
    assert figures == {
        "active_contracts": 2,
        "outstanding_balance": "4000.00",
        "overdue_amount": "1060.00",
        "ageing": {
            **{"current": "2940.00", "d1_30": "60.00", "d31_60": "0.00", "d61_90": "0.00"},
            **{"d91_180": "1000.00", "d181_plus": "0.00"},
        },
        "npl90": "0.750000",
        "collection_rate": "0.235000",  # 940 of 4000
        "weighted_ltv": "0.475000",  # (1000 x 0.1 + 3000 x 0.6) / 4000
        "wal_years": "0.257292",  # (200 x 30 + 740 x 365) / 365 / 2940
        "payment_to_income": "0.200000",
        "cancellation_rate": "0.250000",
        "provision": "905.00",  # 1000 x 0.5% + 3000 x 30%
        "repasse_eligible_share": "1.000000",
        "top10_concentration": "1.000000",
        "corrected_balance": None,
    }


def test_coverage_says_which_input_is_missing(tape):
    coverage = tape.figures["coverage"]["repasse_eligible_share"]
    assert coverage == {
        **{"contracts": 1, "of": 2, "balance_share": "0.250000"},
        "missing": {"monthly_income": 1},
    }


def test_what_a_tape_cannot_tell_is_null():
    figures = read(text("Contract;Due date;Amount", "A1;2026-01-15;10.00")).figures
    untold = ["collection_rate", "weighted_ltv", "wal_years", "payment_to_income"]
    untold += ["cancellation_rate", "repasse_eligible_share", "corrected_balance"]
    assert [name for name, value in figures.items() if value is None] == untold


def test_each_day_late_falls_in_its_band_and_on_its_step():
    days = [0, 1, 14, 15, 30, 31, 60, 61, 90, 91, 120, 121, 150, 151, 180, 181]
    lines = [f"K{late};{AS_OF - timedelta(late)};1000.00" for late in days]
    tape = read(text("Contract;Due date;Amount", *lines))
    bands = ["1000.00", "4000.00", "2000.00", "2000.00", "6000.00", "1000.00"]
    assert list(tape.figures["ageing"].values()) == bands
    assert tape.figures["provision"] == f"{3 * 5 + 2 * (10 + 30 + 100 + 300 + 500 + 700) + 1000}.00"
    assert (tape.figures["npl90"], tape.figures["top10_concentration"]) == ("0.437500", "0.625000")


def test_a_half_cent_rounds_up():
    assert (
        read(text("Contract;Due date;Amount", "A1;2026-05-15;1.00")).figures["provision"] == "0.01"
    )


def test_thresholds_are_settings():
    settings = {"npl_days": "5", "provision_ladder": "0=0,100=1", "transfer_ltv": "0.05"}
    figures = read(text(HEADER, *LINES), settings=settings).figures
    changed = [figures[name] for name in ("npl90", "provision", "repasse_eligible_share")]
    assert changed == ["1.000000", "3000.00", "0.000000"]


def test_the_lists(tape):
    collect = lists.to_collect(tape.contracts).select("contract", "overdue", "days_late")
    assert collect.rows() == [("B2", 1000, 100), ("A1", 60, 10)]
    transfer = lists.for_transfer(tape.contracts, tape.settings).select("contract", "reason")
    assert transfer.rows() == [("A1", None), ("B2", "over 30 days late; no income")]


def test_a_figure_drills_down_to_its_contracts(tape):
    def behind(name, *columns):
        return lists.behind(tape.contracts, formulas(tape.settings)[name]).select(columns).rows()

    assert behind("provision", "contract", "adds") == [("B2", 900), ("A1", 5)]
    assert behind("repasse_eligible_share", "contract", "lacks")[-1] == ("B2", "monthly_income")


def test_the_bridge_explains_the_change_in_balance(tape):
    lines = [line.replace(RUI, RUI.replace("Active", "Cancelled")) for line in LINES]
    lines[3] = lines[3].replace("740.00", "750.00")
    lines.append("E5;Lia Sol;600;900;Active;Monthly;2026-04-20;500.00;2026-04-20;50.00")
    april = read(text(HEADER, *lines), as_of=date(2026, 4, 30))
    steps = bridge_by_contract(tape.contracts, april.contracts, has_payments=True)
    assert bridge(steps, has_payments=True) == {
        **{"opening": "4000.00", "sales": "500.00", "receipts": "-250.00"},
        **{"cancellations": "-3000.00", "other_changes": "10.00", "closing": "1260.00"},
    }
    assert april.figures["outstanding_balance"] == "1260.00"
