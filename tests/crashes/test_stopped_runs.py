"""Runs that are stopped, and runs that overlap."""

import os
import signal

import pytest

from tests.line.drivers import finish, wait_until

pytestmark = pytest.mark.thorough


@pytest.fixture
def gate(separate, tmp_path):
    """The notice for the item `Slow` stops in normalize until this folder holds `open`."""
    separate.env["NOTICES_GATE"] = str(tmp_path)
    return tmp_path


@pytest.fixture
def inbox(notice):
    notice("lamp.pdf", "Item: Lamp", "Price: 120")
    return notice("slow.pdf", "Item: Slow", "Price: 5").parent


def start_run(separate, *paths):
    return separate.start("run", *paths, *separate.scope, "--json")


def readings(separate):
    found = separate.home.glob("blobs/readings/**/*.json")
    return {path: path.stat().st_mtime_ns for path in found}


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_run_resumes_without_reading_again(separate, gate, inbox, name, status):
    first = start_run(separate, inbox)
    wait_until(lambda: (gate / "reached").exists() and len(readings(separate)) == 2)
    first.send_signal(getattr(signal, name))
    assert finish(first).status == status
    read = readings(separate)
    (gate / "open").touch()

    resumed = separate.run(inbox)

    assert resumed.states == {"lamp.pdf": "published", "slow.pdf": "published"}
    assert {file["delivery"] for file in resumed.files.values()} == {"d_1"}
    assert readings(separate) == read
    # Not by their ids: PostgreSQL skips one that a killed transaction took.
    assert sorted(row["data"]["item"] for row in separate.export("--all")) == ["Lamp", "Slow"]


def test_two_runs_at_once_do_each_file_once(separate, gate, inbox, notice):
    first = start_run(separate, inbox)
    wait_until((gate / "reached").exists)
    notice("desk.pdf", "Item: Desk", "Price: 90")
    second = start_run(separate, inbox)
    wait_until(lambda: len(readings(separate)) == 3)
    (gate / "open").touch()

    results = [finish(first), finish(second)]

    assert [list(result.states.values()) for result in results] == [
        ["published"] * 2,
        ["published"] * 3,
    ]
    assert sorted(row["version"] for row in separate.export("--all")) == ["v_1", "v_2", "v_3"]
