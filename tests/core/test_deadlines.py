from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallyport.core.deadlines import Calendar, Stay, read_clock

OFFICE = Calendar()
BUDGETS = {"prepare": 10, "report": 10}


def march(day, hour, minute=0):
    """The 1st is a Monday."""
    return datetime(2027, 3, day, hour, minute, tzinfo=UTC)


@pytest.mark.parametrize(
    ("calendar", "start", "hours", "end"),
    [
        (OFFICE, march(5, 15), 4, march(8, 11)),
        (OFFICE, march(6, 12), 8, march(8, 17)),
        (Calendar(holidays={date(2027, 3, 8)}), march(5, 15), 4, march(9, 11)),
        (Calendar(ZoneInfo("Asia/Manila")), march(1, 8), 2, march(2, 2)),
        # New York's clocks go forward on the 14th.
        (Calendar(ZoneInfo("America/New_York")), march(12, 21), 2, march(15, 14)),
    ],
)
def test_only_working_hours_count(calendar, start, hours, end):
    assert calendar.after(start, hours) == end
    assert calendar.hours_between(start, end) == hours


@given(st.integers(0, 400 * 24 * 60), st.integers(1, 6000))
def test_adding_hours_and_counting_them_agree(start, minutes):
    calendar = Calendar(ZoneInfo("Europe/London"), time(0, 30), time(6), frozenset({2, 6}))
    since = march(1, 0) + timedelta(minutes=start)
    end = calendar.after(since, minutes / 60)
    assert calendar.hours_between(since, end) == pytest.approx(minutes / 60)


def clock(*stays):
    return read_clock([Stay(*stay) for stay in stays], budgets=BUDGETS, calendar=OFFICE)


def test_a_card_is_at_risk_when_its_budget_is_nearly_spent_and_late_after_it():
    running = clock((march(1, 9), "prepare"))
    moments = [march(1, 16, 59), march(1, 17), march(2, 11), march(2, 11, 1)]
    assert list(map(running.standing, moments)) == ["on_time", "at_risk", "at_risk", "late"]


def test_an_overrun_puts_the_next_phase_at_risk_early_but_not_late():
    running = clock((march(1, 9), "prepare"), (march(2, 17), "report"))
    assert (running.risk_at, running.due_at) == (march(3, 13), march(4, 11))


def test_waiting_stops_the_clock():
    waiting = [(march(1, 9), "prepare"), (march(1, 13), None)]
    assert clock(*waiting).standing(march(30, 9)) == "on_time"
    assert clock(*waiting, (march(15, 9), "prepare")).due_at == march(15, 15)


def test_a_phase_that_is_entered_again_has_only_what_was_left():
    back = clock((march(1, 9), "prepare"), (march(1, 17), "report"), (march(2, 9), "prepare"))
    assert back.due_at == march(2, 11)
