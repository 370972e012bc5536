"""Several workers: sharing the work, dying, freezing, and losing their database."""

import os
import signal

import pytest

from tests.line.drivers import finish, wait_until
from tests.servers.providers import StandIn

pytestmark = [pytest.mark.thorough, pytest.mark.skipif(os.name != "posix", reason="sends signals")]

ONE_PASS = ["receive", "extract", "normalize", "pass", "publish"]
LEADERS = """
SELECT application_name FROM pg_locks JOIN pg_stat_activity USING (pid)
WHERE locktype = 'advisory' AND granted AND datname = current_database()
AND (classid::bigint << 32 | objid::bigint) = {}
"""


def leaders(fleet):
    from tallyport.app.store.locks import advisory_key

    names = fleet.column(LEADERS.format(advisory_key("schedule")))
    return [int(name.split()[1]) for name in names]


def events(fleet):
    return fleet.column(
        "SELECT array_agg(name ORDER BY number) FROM store_loggedevent "
        "WHERE file_id IS NOT NULL GROUP BY file_id"
    )


def notices(notice, count):
    return [notice(f"{n}.pdf", f"Item: Slow {n}", f"Price: {n + 1}") for n in range(count)]


def stuck_on_one_worker(fleet, notice):
    """That worker's machine and process, and the `run` that is waiting for it."""
    machine, client = fleet.machine().close_gate(), fleet.machine()
    (worker,) = fleet.workers(machine)
    run = client.start("run", notice("slow.pdf", "Item: Slow", "Price: 5"), *client.scope, "--json")
    wait_until((machine.gate / "reached").exists)
    return machine, worker, run


def test_workers_with_no_disk_in_common_share_a_delivery_and_one_schedule(fleet, notice):
    machines, client = [fleet.machine().close_gate() for _ in "12"], fleet.machine()
    workers = fleet.workers(*machines)

    run = client.start("run", *notices(notice, 8), *client.scope, "--json")
    wait_until(lambda: all((machine.gate / "reached").exists() for machine in machines))
    for machine in machines:
        (machine.gate / "open").touch()

    assert set(finish(run).states.values()) == {"published"}
    assert events(fleet) == [ONE_PASS] * 8
    done = [machine.log.count('"actor": "normalize"') for machine in (*machines, client)]
    assert [count > 0 for count in done] == [True, True, False]
    wait_until(lambda: leaders(fleet))
    (leader,) = leaders(fleet)
    first, second = sorted(workers, key=lambda worker: worker.pid != leader)
    first.terminate()
    assert (finish(first).status, fleet.pids) == (0, {second.pid})
    wait_until(lambda: leaders(fleet) == [second.pid])
    wait_until(lambda: not fleet.column("SELECT 1 FROM dbos.workflow_status"))


def test_a_killed_workers_job_is_done_by_a_run_that_finds_nobody_else(fleet, notice):
    _, worker, run = stuck_on_one_worker(fleet, notice)

    worker.kill()

    assert finish(run).states == {"slow.pdf": "published"}
    assert (events(fleet), fleet.pids) == ([ONE_PASS], set())


def test_a_frozen_worker_is_replaced_and_does_no_harm_when_it_wakes(fleet, notice):
    machine, frozen, run = stuck_on_one_worker(fleet, notice)
    wait_until(lambda: leaders(fleet) == [frozen.pid])
    (other,) = fleet.workers(fleet.machine())

    frozen.send_signal(signal.SIGSTOP)

    def is_taken_for_dead():
        silence = f"SET beat_at = now() - interval '31 s' WHERE pid = {frozen.pid}"
        fleet.column(f"UPDATE store_workerbeat {silence}")
        return frozen.pid not in fleet.pids

    wait_until(is_taken_for_dead)
    assert finish(run).states == {"slow.pdf": "published"}
    wait_until(lambda: leaders(fleet) == [other.pid])
    (machine.gate / "open").touch()
    frozen.send_signal(signal.SIGCONT)
    wait_until(lambda: fleet.pids == {frozen.pid, other.pid})
    other.terminate()
    finish(other)
    later = fleet.machine().run(notice("lamp.pdf", "Item: Lamp", "Price: 12"))
    assert later.states == {"lamp.pdf": "published"}
    assert events(fleet) == [ONE_PASS] * 2
    assert fleet.column("SELECT count(*) FROM store_version") == [2]


def test_a_job_outlasts_more_lost_connections_than_it_has_attempts(fleet, notice):
    machine, worker, run = stuck_on_one_worker(fleet, notice)
    reached, opened = machine.gate / "reached", machine.gate / "open"

    for lost in range(1, 4):
        reached.unlink()
        fleet.server.restart(crash=lost == 1)
        opened.touch()
        wait_until(lambda lost=lost: machine.log.count('"stage": "normalize"') == lost)
        opened.unlink()
        wait_until(reached.exists)
    opened.touch()

    assert finish(run).states == {"slow.pdf": "published"}
    assert (events(fleet), fleet.pids) == ([ONE_PASS], {worker.pid})


def test_a_worker_that_is_told_to_stop_finishes_the_job_in_hand(fleet, notice):
    machine, worker, run = stuck_on_one_worker(fleet, notice)

    wait_until(lambda: leaders(fleet))
    worker.terminate()
    wait_until(lambda: not leaders(fleet))
    (machine.gate / "open").touch()

    assert (finish(worker).status, '"actor": "normalize"' in machine.log) == (0, True)
    assert finish(run).states == {"slow.pdf": "published"}


def test_jobs_that_wait_for_a_model_hold_no_connection(fleet, notice):
    with StandIn("anthropic", lambda _: {"records": []}, delay=600) as model:
        machine = fleet.machine(**model.environment)
        assert machine.call("models", "policy", "always", "--partner", "acme").status == 0
        assert machine.call("models", "cap", "1000").status == 0
        (worker,) = fleet.workers(machine)
        run = machine.start("run", *notices(notice, 40), *machine.scope)
        own = f"FROM pg_stat_activity WHERE application_name LIKE 'tallyport {worker.pid} %'"
        seen = []

        def are_all_waiting():
            assert run.poll() is None, finish(run).err
            seen.extend(fleet.column(f"SELECT count(*) {own}"))
            return model.most_at_once >= 40

        wait_until(are_all_waiting)

    assert 0 < max(seen) < 40
