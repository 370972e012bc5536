import hashlib
import sqlite3
from contextlib import closing

import pytest

from tests.line.drivers import finish, wait_until
from tests.upkeep.office import STAYER, flyer

pytestmark = pytest.mark.thorough


def change(installation, *statements):
    with closing(sqlite3.connect(installation.home / "tallyport.sqlite3")) as database, database:
        return [database.execute(statement).fetchall() for statement in statements][-1]


def faults_of(installation, *options):
    result = installation.call("verify", "--json", *options)
    assert result.status == (0 if result.json["ok"] else 1)
    return {(fault["code"], fault["subject"]) for fault in result.json["faults"]}


def plant(installation, content):
    sha256 = hashlib.sha256(content).hexdigest()
    path = installation.home / "blobs" / (name := f"originals/{sha256[:2]}/{sha256}")
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return name


def test_a_sound_installation_has_no_fault_and_loses_nothing(furnished):
    needed = {name for name in furnished.blobs() if not name.startswith("derived/")}
    result = furnished.ok("verify", "--remove-orphans", "--json").json
    assert result["faults"] == []
    assert result["checked"]["tables"] == 3
    assert needed <= furnished.blobs()


@pytest.mark.parametrize("code", ["altered", "missing"])
def test_each_kind_of_blob_is_checked(furnished, code):
    kinds = [("originals/", ""), ("readings/", "whole.json"), ("readings/", ".zip")]
    names = sorted(name for name in furnished.blobs() if "-small" not in name)
    harmed = {
        next(name for name in names if name.startswith(start) and name.endswith(end))
        for start, end in [*kinds, ("rows/", ""), ("public/", "")]
    }
    for path in (furnished.home / "blobs" / name for name in harmed):
        path.unlink() if code == "missing" else path.write_bytes(path.read_bytes()[:-9])
    assert faults_of(furnished) == {(code, name) for name in harmed}


def test_counts_states_and_pointers_are_checked(furnished):
    tables = change(furnished, "SELECT id, file_id FROM store_table ORDER BY id")
    ((edition, dataset),) = change(furnished, "SELECT published_id, id FROM store_dataset LIMIT 1")
    summary = "UPDATE store_table SET summary = json_set(summary, '$.{}', 5) WHERE id = {}"
    change(
        furnished,
        summary.format("rows", tables[1][0]),
        summary.format("skipped.total", tables[2][0]),
        f"UPDATE store_edition SET rows = rows + 1 WHERE id = {edition}",
        "UPDATE store_file SET state = 'no_records' WHERE id = 1",
        "DELETE FROM store_loggedevent WHERE version_id = 1 AND number = 1",
        "UPDATE store_record SET published_id = NULL WHERE id = 1",
        "UPDATE store_record SET published_id = 1 WHERE id = 2",
        f"UPDATE store_dataset SET published_id = NULL WHERE id = {dataset}",
        "UPDATE store_part SET document_id = 999 WHERE id = 1",
    )
    assert faults_of(furnished) == {
        ("row_account", f"f_{tables[1][1]}"),
        ("row_account", f"f_{tables[2][1]}"),
        ("row_account", f"e_{edition}"),
        ("state", "f_1"),
        ("events", "v_1"),
        ("pointer", "r_1"),
        ("pointer", "r_2"),
        ("pointer", f"t_{dataset}"),
        ("database", "store_part"),
    }


def test_orphans_go_while_an_upload_is_between_its_bytes_and_its_row(furnished, tmp_path):
    orphan = plant(furnished, b"nobody sent this")
    (furnished.home / "blobs/rows/notes.txt").write_text("nor this")
    assert faults_of(furnished) == {("orphan", orphan), ("orphan", "rows/notes.txt")}

    new = flyer(tmp_path / "lima.pdf", "Lima by the Sea")
    arguments = ("run", str(new), "--pack", "tours", "--partner", STAYER)
    upload = furnished.begin(
        "interrupt", "tallyport.cli.commands.run.receive", "wait", tmp_path, *arguments
    )
    wait_until((tmp_path / "waiting").exists)
    assert faults_of(furnished, "--remove-orphans") == set()
    assert furnished.blobs().isdisjoint({orphan, "rows/notes.txt"})
    (tmp_path / "go").touch()
    assert "1 published" in finish(upload).out


def test_the_schedule_clears_what_a_killed_upload_left(furnished, tmp_path):
    known, new = furnished.blobs(), flyer(tmp_path / "lima.pdf", "Lima by the Sea")
    arguments = ("run", str(new), "--pack", "tours", "--partner", STAYER)
    finish(
        furnished.begin("interrupt", "tallyport.cli.commands.run.receive", "kill", "", *arguments)
    )
    (left,) = furnished.blobs() - known
    orphan = plant(furnished, b"of which nothing is known")
    furnished.now = "2041-03-05T09:00:00+00:00"
    furnished.ok("nightly")
    assert left not in furnished.blobs()
    assert known | {orphan} <= furnished.blobs()
