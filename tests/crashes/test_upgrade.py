"""Jobs that an earlier release left in flight are finished by this one.

The archive is the data folder of the release with schema 0002, killed with SIGKILL in the middle
of six flyers and October's tape. Its queue holds both running and waiting jobs.
"""

import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.crashes.picture import differences, take_picture
from tests.crashes.scenario import MAILBOX

pytestmark = pytest.mark.thorough

PRICES = {
    "Kyoto in Autumn": "900",
    "Seoul Lights": "901",
    "Hanoi Lanterns": "902",
    "Cusco Trails": "903",
    "Lisbon Hills": "904",
    "Cairo Nights": "905",
}
OF_TAPES = ("dataset", "edition", "indicators")


def job_states(home):
    with closing(sqlite3.connect(home / "queue.sqlite3")) as queue:
        return {state for (state,) in queue.execute("SELECT status FROM workflow_status")}


def test_each_file_is_finished_once(on_sqlite):
    rig, turns = on_sqlite
    rig.restore("first start")
    shutil.rmtree(rig.home)
    with tarfile.open(Path(__file__).with_name("killed-at-schema-2.tar.xz")) as archive:
        archive.extractall(rig.home, filter="data")
    assert job_states(rig.home) >= {"PENDING", "ENQUEUED"}

    assert rig.call("nightly", before=[["stand_ins:add_team", MAILBOX]]).status == 0

    picture, expected = take_picture(rig), turns["October's tape"].expected
    assert differences(picture.only(*OF_TAPES), expected.only(*OF_TAPES)) == []
    assert [state for _, _, state, _ in picture.of("file")] == ["published"] * 7
    versions = [(data["title"], data["price_from"]) for _, _, data, _ in picture.of("version")]
    assert sorted(versions) == sorted(PRICES.items())
    assert sorted(title for title, *_ in picture.of("change")) == sorted(PRICES)
