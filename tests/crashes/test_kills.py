"""A sample of what `python -m benchmarks.kills` does in full."""

import signal

import pytest

from tests.crashes.forks import KILLED
from tests.crashes.trials import Tally, kill_at, kill_at_random, restart

pytestmark = pytest.mark.thorough


def points_of(turn, *words):
    found = [point for point in turn.points if all(word in point for word in words)]
    assert found, f"{turn.step.name} has no point with {words}"
    return found


def test_kills_during_the_first_start_and_the_setting_up(on_sqlite):
    (rig, turns), tally = on_sqlite, Tally()
    assert points_of(turns["first start"], "migrating")
    for name in ("first start", "source", "webhook"):
        for point in turns[name].points:
            kill_at(rig, turns[name], point, tally)
    assert (tally.faults, tally.missed) == ([], 0)


@pytest.mark.parametrize(("database", "count"), [("on_sqlite", 12), ("on_postgres", 4)])
def test_kills_at_commit_points(request, chance, database, count):
    (rig, turns), tally = request.getfixturevalue(database), Tally()
    points = [(turn, point) for turn in turns.values() for point in turn.points]
    while tally.disturbances < count:
        kill_at(rig, *chance.choice(points), tally)
    assert tally.faults == []


def test_kills_at_random_moments(on_sqlite, chance):
    (rig, turns), tally = on_sqlite, Tally()
    kill_at_random(rig, turns, kills=10, chance=chance, tally=tally)
    assert (tally.faults, tally.disturbances) == ([], 10)


def test_an_event_whose_answer_was_lost_comes_again_under_its_id(on_sqlite):
    (rig, turns), tally = on_sqlite, Tally()
    turn = turns["withdrawal"]
    kill_at(rig, turn, *points_of(turn, "after request"), tally)
    first, second = rig.receiver.requests[-2:]
    assert (first.headers["webhook-id"], first.body) == (second.headers["webhook-id"], second.body)
    assert tally.faults == []


def test_a_digest_is_in_doubt_only_around_its_closing_line(on_sqlite):
    (rig, turns), tally = on_sqlite, Tally()
    turn, doubted = turns["withdrawal"], []
    for point in points_of(turn, "mail")[-10:]:
        kill_at(rig, turn, point, tally)
        doubted.append(tally.doubted_mails)
    # From after "sending" is stored, until before "sent" is.
    assert (tally.faults, doubted) == ([], [0, 0, 0, 1, 2, 3, 4, 5, 6, 6])


def test_a_good_file_outlasts_many_kills_in_one_job(on_sqlite):
    (rig, turns), tally = on_sqlite, Tally()
    turn = turns["reissue"]
    point = points_of(turn, "before commit", "normalize")[0]
    rig.restore("reissue")
    for _ in range(14):
        assert rig.call("worker", at=point, signal=signal.SIGKILL).status == KILLED
    restart(rig, turn, tally, after="14 kills")
    assert tally.faults == []
