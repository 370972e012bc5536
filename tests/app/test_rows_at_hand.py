"""Rows stay in memory only during a command, and only the latest."""

import polars as pl

from tallyport.app.store.at_hand import at_hand, keep_at_hand, rows_at_hand


def test_only_the_latest_table_is_kept_and_only_inside_the_block():
    frame = pl.DataFrame({"amount": [1, 2]})
    keep_at_hand("before", frame)
    assert at_hand("before") is None

    with rows_at_hand():
        for name in ("earlier", "rows", "skipped"):
            keep_at_hand(name, frame)
        assert at_hand("earlier") is None
        assert at_hand("rows").equals(frame)

    assert at_hand("rows") is None


def test_changing_a_frame_does_not_change_the_one_kept():
    frame = pl.DataFrame({"amount": [1, 2]})

    with rows_at_hand():
        keep_at_hand("rows", frame)
        frame[0, "amount"] = 7
        at_hand("rows")[1, "amount"] = 8

        assert at_hand("rows")["amount"].to_list() == [1, 2]
