import hashlib
import json

import pytest

from tests.line.drivers import finish, wait_until
from tests.servers.loopback import Answer
from tests.upkeep.office import LEAVER, MARKER, STAYER, flyer, lasting, names_under, new_bucket

pytestmark = pytest.mark.thorough
ERASE = ("erase", LEAVER, "--confirm", LEAVER)
_ERASING = "tallyport.app.upkeep.erasing"


def assert_erased(installation, office):
    assert installation.holding(MARKER) == []
    # Parquet and books are compressed, so the marker would not show in them.
    assert lasting(installation.blobs()) == lasting(office.before)
    assert installation.blobs() <= set(office.before)
    assert installation.ok("verify", "--json").json["checked"]["spare"] == 0


def test_nothing_of_the_partner_is_left_and_shared_bytes_stay(furnished, office):
    assert {name.split("/")[0] for name in furnished.holding(MARKER)} >= {"blobs", "logs"}
    before = furnished.inside("everything")
    for table in ("Digest", "Post", "Lesson", "Correction", "Copy"):
        assert MARKER in json.dumps(before[table]).lower(), table
    furnished.ok(*ERASE)
    assert_erased(furnished, office)
    assert [kind.rpartition(".")[2] for kind, _ in office.receiver.events()] == ["removed"] * 3
    after = furnished.inside("everything")
    assert [row["slug"] for row in after["Partner"]] == [STAYER]
    assert after["User"][0]["partner_ids"] == []
    for table in ("File", "Version", "Edition", "Listing"):
        assert after[table] == before[table][: len(after[table])] != []
    assert "Kyoto" in json.dumps(after["Digest"])
    assert furnished.holding('"subject": "f_1"') == ["logs/tallyport.jsonl"]


def test_it_takes_the_slug_typed_again(furnished):
    for confirmation in ([], ["--confirm", STAYER]):
        assert furnished.call("erase", LEAVER, *confirmation).status == 2
    assert furnished.inside("sql", "SELECT count(*) FROM store_erasure") == [[0]]


def test_it_waits_for_a_destination_unless_told_not_to(furnished, office, monkeypatch):
    monkeypatch.setattr(office.receiver, "reply", lambda _: Answer(status=503))
    refused = furnished.call(*ERASE)
    assert (refused.status, "(o_1)" in refused.err) == (1, True)
    again = furnished.call("run", office.folder / "kyoto.pdf", "--pack=tours", "--partner", LEAVER)
    assert (again.status, "is being erased" in again.err) == (1, True)
    furnished.ok(*ERASE, "--abandon-copies")
    assert_erased(furnished, office)


@pytest.mark.parametrize(
    "place",
    [
        f"{_ERASING}.partners.review_alert",
        "tallyport.app.store.disk:DiskStorage.delete",
        f"{_ERASING}.traces.blank_log_lines",
    ],
)
def test_the_night_finishes_one_that_was_killed(furnished, office, place):
    assert finish(furnished.begin("interrupt", place, "kill", "", *ERASE)).status < 0
    assert furnished.holding(MARKER)
    furnished.ok("nightly")
    assert_erased(furnished, office)


@pytest.mark.parametrize("sender", [STAYER, LEAVER])
def test_an_upload_of_the_same_bytes_is_kept_or_refused_whole(furnished, office, tmp_path, sender):
    same = office.folder / f"{MARKER}.pdf"
    arguments = ("run", str(same), "--pack", "tours", "--partner", sender)
    place = "tallyport.cli.commands.run.receive"
    upload = furnished.begin("interrupt", place, "wait", tmp_path, *arguments)
    wait_until((tmp_path / "waiting").exists)
    furnished.ok(*ERASE)
    (tmp_path / "go").touch()
    result = finish(upload)
    if sender == STAYER:
        assert "1 published" in result.out
        furnished.ok("verify")
    else:
        assert "the files were not taken" in result.err
        assert_erased(furnished, office)


def test_a_file_that_is_being_read_leaves_no_reading(furnished, tmp_path):
    late = flyer(tmp_path / "late.pdf", f"{MARKER} by Night")
    arguments = ("run", str(late), "--pack", "tours", "--partner", LEAVER)
    place = "tallyport.app.store.blobs._keep_with_original"
    reading = furnished.begin("interrupt", place, "wait", tmp_path, *arguments)
    wait_until((tmp_path / "waiting").exists)
    furnished.ok(*ERASE)
    (tmp_path / "go").touch()
    assert "erased meanwhile" in finish(reading).err
    assert furnished.holding(MARKER) == []
    assert not any(hashlib.sha256(late.read_bytes()).hexdigest() in n for n in furnished.blobs())


def test_it_waits_for_a_backup(furnished, office, install, tmp_path):
    place, copy = "tallyport.app.store.disk:DiskStorage.walk", str(tmp_path / "copy.tar")
    backing_up = furnished.begin("interrupt", place, "wait", tmp_path, "backup", copy)
    wait_until((tmp_path / "waiting").exists)
    erasing = furnished.start(*ERASE)
    wait_until(lambda: len(office.receiver.requests) == 3)
    (tmp_path / "go").touch()
    assert (finish(backing_up).status, finish(erasing).status) == (0, 0)
    assert furnished.holding(MARKER) == []
    install().inside("commands", ["restore", copy], ["verify"])


def test_on_postgresql_and_s3_every_machine_is_cleared(office, install, backup, s3, databases):
    bucket, env = new_bucket(s3)
    env |= office.env | {"DATABASE_URL": databases.create_database()}
    env["TALLYPORT_CREDENTIALS_KEY"] = (office.original.home / "credentials.key").read_text()
    first, second = install(**env), install(**env)
    first.inside("command", "restore", backup)
    second.inside("pages", *(f"/review/files/{id}/pages/1.jpg" for id in range(1, 6)))
    assert any(name.startswith("cache/") for name in names_under(second.home))
    _, rows = first.inside("in_turn", ["command", *ERASE], ["everything"])
    assert MARKER not in json.dumps(rows).lower()
    assert lasting(names_under(bucket)) == lasting(office.before)
    second.inside("commands", ["nightly"], ["verify"])
    assert not any(name.startswith("cache/") for name in names_under(second.home))
    assert first.holding(MARKER) == second.holding(MARKER) == []
