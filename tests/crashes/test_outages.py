"""The disk fills up, or PostgreSQL is restarted, in the middle of the work."""

import sys
import time

import pytest

from tests.crashes.disks import small_disk
from tests.crashes.picture import differences, take_picture
from tests.crashes.trials import Tally, restart, stop_at
from tests.line.drivers import wait_until

pytestmark = pytest.mark.thorough
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="mounts, or limits another process")

PUBLISHED = ("file", "card", "record", "version", "change", "listing", "post", "webhook")


def stopped_somewhere(rig, turns, chance, count):
    points = [(turn, point) for turn in list(turns.values())[3:] for point in turn.points]
    while count:
        turn, point = chance.choice(points)
        if fork := stop_at(rig, turn, point):
            count -= 1
            yield turn, point, fork


def fill_the_disk(rig, turn, point, fork, full, tally):
    with full(fork.pid):
        fork.resume()
        wait_until(lambda: fork.has_ended or "make room" in rig.said)
    ended = fork.finish()
    if "Traceback" in ended.err or (ended.status and "make room" not in ended.err):
        tally.faults.append(f"{turn.step.name}, {point}: no clear message: {ended}")
    restart(rig, turn, tally, after=point)


def restart_postgres(rig, turn, point, fork, tally):
    rig.postgres.restart(crash=True)
    fork.resume()
    ended = fork.finish()
    if "Traceback" in ended.err or (ended.status and "not answering" not in ended.err):
        tally.faults.append(f"{turn.step.name}, {point}: no clear message: {ended}")
    restart(rig, turn, tally, after=point)


def stopped_worker(rig, turn):
    """In the middle of storing what the reissue says."""
    point = next(one for one in turn.points if "before commit" in one and "normalize" in one)
    return stop_at(rig, turn, point, "worker", before=[["stand_ins:hurry_the_schedule"]])


def wait_for_the_reissue(rig, turn, worker):
    wait_until(lambda: b'"1199"' in rig.receiver.requests[-1].body)
    assert not worker.has_ended
    worker.kill()
    assert "Traceback" not in worker.finish().err
    rig.call("nightly")
    assert differences(take_picture(rig).only(*PUBLISHED), turn.expected.only(*PUBLISHED)) == []


@on_linux
def test_a_command_says_that_the_disk_is_full_and_loses_nothing(on_sqlite, chance):
    (rig, turns), tally = on_sqlite, Tally()
    with small_disk(rig.home.parent) as full:
        for turn, point, fork in stopped_somewhere(rig, turns, chance, 5):
            fill_the_disk(rig, turn, point, fork, full, tally)
    assert tally.faults == []


@on_linux
def test_a_worker_goes_on_by_itself_once_there_is_room(on_sqlite):
    rig, turns = on_sqlite
    with small_disk(rig.home.parent) as full:
        worker = stopped_worker(rig, turns["reissue"])
        with full(worker.pid):
            worker.resume()
            wait_until(lambda: "make room" in rig.said)
            # Long enough to have used up the file's attempts, if these counted.
            time.sleep(4)
        wait_for_the_reissue(rig, turns["reissue"], worker)


def test_a_command_loses_nothing_when_postgres_is_restarted(on_postgres, chance):
    (rig, turns), tally = on_postgres, Tally()
    for turn, point, fork in stopped_somewhere(rig, turns, chance, 2):
        restart_postgres(rig, turn, point, fork, tally)
    assert tally.faults == []


def test_a_worker_goes_on_by_itself_once_postgres_is_back(on_postgres):
    rig, turns = on_postgres
    worker = stopped_worker(rig, turns["reissue"])
    rig.postgres.stop(crash=True)
    try:
        worker.resume()
        time.sleep(3)
    finally:
        rig.postgres.start()
    wait_for_the_reissue(rig, turns["reissue"], worker)
