"""What makes a tape implausible: on its own, and beside the client's last one."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta

import polars as pl

from tallyport.core.problems import Kind
from tallyport.core.settings import Settings
from tallyport.packs.receivables.balances import KEY, is_open_items, with_balances
from tallyport.packs.receivables.tax_ids import has_right_digits
from tallyport.tables.findings import Finding
from tallyport.tables.rules import Snapshot

_ASK = "Ask for the file again, or waive this with the reason."


def check_tape(tape: Snapshot, previous: Snapshot | None, settings: Settings) -> Iterator[Finding]:
    if not tape.as_of or not {"contract", "due_date", "amount"} <= tape.fields:
        return
    yield from _future_payments(tape, settings)
    yield from _no_payments(tape, previous)
    yield from _warnings(tape, settings)
    if previous:
        yield from _against_previous(tape, previous, settings)


def _future_payments(tape: Snapshot, settings: Settings) -> Iterator[Finding]:
    assert tape.as_of
    latest = tape.as_of + timedelta(int(settings["future_payment_days"]))
    future = tape.rows.filter(pl.col("paid_date") > latest)
    paid = tape.rows["paid_date"].count()
    if len(future) > settings.number("future_payment_share") * paid:
        sentence = (
            f"{len(future) / paid:.0%} of the payments are dated after {latest}. The as-of date or "
            "the column of paid dates may be wrong."
        )
        yield Finding("payments_in_the_future", "paid_date", sentence, Kind.CONFLICT, future)


def _no_payments(tape: Snapshot, previous: Snapshot | None) -> Iterator[Finding]:
    """Empty payment columns would make every past instalment overdue."""

    def is_blank(one: Snapshot) -> bool:
        paid = one.rows["paid_date"].count() + one.rows["paid_amount"].count()
        return not paid and not is_open_items(one)

    if not is_blank(tape) or (previous and is_blank(previous)):
        return
    if past := (tape.rows["due_date"] < tape.as_of).sum():
        sentence = (
            f"The file has a column for payments but shows none, so all {past:,} instalments due "
            f"before {tape.as_of} count as overdue. Confirm that, or ask for the file again."
        )
        yield Finding("no_payments", None, sentence, Kind.DOUBT)


def _warnings(tape: Snapshot, settings: Settings) -> Iterator[Finding]:
    assert tape.as_of
    rows, factor = tape.rows, settings.number("overpaid_factor")
    settled = rows.filter(pl.col("contract_status") == "settled")
    found = {
        ("overpaid", "paid_amount", f"more than {factor} times the amount was paid."): rows.filter(
            pl.col("paid_amount") > pl.col("amount") * factor
        ),
        ("settled_with_balance", "contract_status", "the contract is settled but this is open."): (
            with_balances(settled, tape.as_of)
            .filter(pl.col("open") > 0)
            .select(rows.columns)
            .collect()
        ),
    }
    if "monthly_income" in tape.fields:
        lacking = rows.filter(pl.col("monthly_income").fill_null(0) <= 0)
        key = (
            "no_income",
            "monthly_income",
            "the contract has no income, so two indicators omit it.",
        )
        found[key] = lacking.unique(KEY, keep="first", maintain_order=True)
    ids = rows["buyer_tax_id"].drop_nulls().unique()
    if len(ids) and 2 * (right := has_right_digits(ids)).sum() > len(ids):
        wrong = rows.filter(pl.col("buyer_tax_id").is_in(ids.filter(~right).implode()))
        key = ("bad_check_digit", "buyer_tax_id", "the tax number's check digits are wrong.")
        found[key] = wrong.unique(KEY, keep="first", maintain_order=True)
    for (code, field, sentence), faulty in found.items():
        if len(faulty):
            yield Finding(code, field, sentence, Kind.WARNING, faulty)


def _against_previous(tape: Snapshot, previous: Snapshot, settings: Settings) -> Iterator[Finding]:
    assert previous.as_of
    last, largest = f"the tape of {previous.as_of}", pl.col("amount").max().cast(pl.Float64)
    before = (
        with_balances(previous.rows, previous.as_of)
        .group_by(KEY)
        .agg(
            largest.alias("before"),
            active=(pl.col("open").sum() > 0) & ~(pl.col("contract_status") == "cancelled").any(),
        )
        .collect()
    )
    now = tape.rows.group_by(KEY).agg(largest.alias("now"), present=pl.lit(True))
    both = before.join(now, on=KEY, how="left", nulls_equal=True).sort(KEY)

    active = both.filter("active")
    absent = active.filter(pl.col("present").is_null())
    if len(absent) > settings.number("absent_contracts_share") * len(active):
        named = ", ".join(" ".join(filter(None, key)) for key in absent.select(KEY).head(5).rows())
        sentence = (
            f"{len(absent):,} of the {len(active):,} contracts that were active in {last} are "
            f"absent, such as {named}. A file may be missing. {_ASK}"
        )
        yield Finding("contracts_absent", "contract", sentence, Kind.CONFLICT)

    factor = both.select((pl.col("now") / pl.col("before")).median()).item()
    least, most = (float(settings[f"{end}_amount_factor"]) for end in ("least", "most"))
    if factor is not None and not least <= round(factor, 9) <= most:
        sentence = (
            f"The median contract's largest amount is {factor:.3g} times what it was in {last}. "
            f"The amounts may be in cents, in thousands or from another column. {_ASK}"
        )
        yield Finding("amounts_changed", "amount", sentence, Kind.CONFLICT)

    dates = previous.rows.select(*KEY, "due_date").join(now, on=KEY, how="semi", nulls_equal=True)
    if is_open_items(tape) or is_open_items(previous):
        dates = dates.filter(pl.col("due_date") > tape.as_of)
    dates = dates.unique()
    gone = dates.join(tape.rows, on=[*KEY, "due_date"], how="anti", nulls_equal=True)
    if len(gone) > settings.number("absent_instalments_share") * len(dates):
        sentence = (
            f"{len(gone):,} of the {len(dates):,} due dates that these contracts had in {last} are "
            f"gone. The file may be filtered, or its dates read wrongly. {_ASK}"
        )
        yield Finding("instalments_absent", "due_date", sentence, Kind.CONFLICT)
