import base64
import hashlib
import io
import json
import os
import tarfile

import pytest

from tests.line.drivers import finish, wait_until
from tests.upkeep.office import LEAVER, STAYER, flyer, lasting, names_under, new_bucket

pytestmark = pytest.mark.thorough


def write_backup(path, members, *, seal=True, **manifest):
    """Format 1, written without the product, so that a change to it shows."""
    head = {"format": 1, "release": "0.1.0", "made_at": "2027-01-01T00:00:00+00:00"}
    head |= {"migrations": ["0001_initial"], "last_ids": {"partner": 7}} | manifest
    members = {"manifest.json": json.dumps(head).encode(), **members}
    lines = (
        f"{hashlib.sha256(content).hexdigest()}  {name}\n" for name, content in members.items()
    )
    if seal:
        members["seal"] = hashlib.sha256("".join(lines).encode()).hexdigest().encode()
    with tarfile.open(path, "w") as tar:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return path


def test_to_postgresql_and_s3_and_back(office, backup, install, s3, databases, tmp_path):
    assert os.name != "posix" or backup.stat().st_mode & 0o777 == 0o600
    stored, blobs = office.original.inside("everything"), lasting(office.original.blobs())
    assert "Decimal('0.00012345')" in str(stored["ModelCall"])
    bucket, env = new_bucket(s3)
    env |= office.env | {"DATABASE_URL": databases.create_database()}
    large = install(**env, TALLYPORT_CREDENTIALS_KEY=base64.b64encode(b"another!" * 4).decode())
    office.receiver.requests.clear()
    mails, again = len(office.smtp.mails), tmp_path / "again.tar"
    assert mails
    for installation, source, place in (
        (large, backup, bucket),
        (small := install(**office.env), again, small.home / "blobs"),
    ):
        _, restored, *_ = installation.inside(
            "in_turn",
            ["command", "restore", source],
            ["everything"],
            ["commands", ["verify"], ["backup", again], ["nightly"]],
        )
        assert restored == stored
        assert lasting(names_under(place)) == blobs
        assert (office.receiver.requests, len(office.smtp.mails)) == ([], mails)
    (new,) = large.inside("send", STAYER, "tours", flyer(tmp_path / "lima.pdf", "Lima by the Sea"))
    assert (new["id"], new["state"]) == (f"f_{len(stored['File']) + 1}", "published")


def test_a_backup_is_of_one_moment_and_its_jobs_go_on(furnished, office, install, tmp_path):
    scope, copy = ("--pack", "tours", "--partner", STAYER), str(tmp_path / "copy.tar")
    early = str(flyer(tmp_path / "lima.pdf", "Lima by the Sea"))
    place = "tallyport.cli.commands.run.settle_with_progress"
    finish(furnished.begin("interrupt", place, "kill", "", "run", early, *scope))
    place = "tallyport.app.upkeep.backups.tables.pieces_of"
    backing_up = furnished.begin("interrupt", place, "wait", tmp_path, "backup", copy)
    wait_until((tmp_path / "waiting").exists)
    furnished.ok("run", flyer(tmp_path / "oslo.pdf", "Oslo Fjord Lights"), *scope)
    (tmp_path / "go").touch()
    assert finish(backing_up).out.endswith("\n0\n")

    states = ["sql", "SELECT name, state FROM store_file WHERE name IN ('lima.pdf', 'oslo.pdf')"]
    restoring, working = ["commands", ["restore", copy], ["verify"]], ["command", "nightly"]
    said = install(**office.env).inside("in_turn", restoring, states, working, states)
    assert said[1::2] == [[["lima.pdf", "received"]], [["lima.pdf", "published"]]]
    assert [title for _, title in office.receiver.events()] == ["Lima by the Sea"]


def test_ids_of_what_was_erased_are_not_given_again(furnished, install, tmp_path):
    copy, new = tmp_path / "copy.tar", flyer(tmp_path / "lima.pdf", "Lima by the Sea")
    ((last,),), _ = furnished.inside(
        "in_turn",
        ["sql", "SELECT max(id) FROM store_file"],
        ["commands", ["erase", LEAVER, "--confirm", LEAVER], ["backup", copy]],
    )
    _, (file,) = install().inside(
        "in_turn", ["command", "restore", copy], ["send", STAYER, "tours", new]
    )
    assert file["id"] == f"f_{last + 1}"


def test_an_old_backup_is_restored_as_it_was_and_then_migrated(install, tmp_path):
    partners = b'["id","slug","name","country","settings","calendar"]\n[3,"a","A","BR",{},{}]\n'
    old = write_backup(tmp_path / "old.tar", {"tables/partner/1.jsonl": partners})
    _, rows, _ = install().inside(
        "in_turn", ["command", "restore", old], ["everything"], ["command", "verify"]
    )
    assert [(row["id"], row["slug"], row["model_policy"]) for row in rows["Partner"]] == [
        (3, "a", "when_held")
    ]


def test_what_is_not_a_sound_backup_is_refused_and_leaves_nothing(backup, install, tmp_path):
    whole, cases = backup.read_bytes(), {}

    def case(said, content=None, members=None, **manifest):
        cases[path := tmp_path / f"case-{len(cases)}.tar"] = said
        if content is None:
            write_backup(path, members or {}, **manifest)
        else:
            path.write_bytes(content)
        return path

    with tarfile.open(backup) as tar:
        seal, last = tar.getmember("seal"), tar.getmembers()[-2]
    at = last.offset_data + 5
    case("not what was written", whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
    case("ends too soon", whole[: seal.offset])
    for content in (whole[:at], b"", b"no tar at all" * 99):
        case("is damaged", content)
    for name in ("blobs/../../x", str(tmp_path / "x"), "blobs/a\\..\\x/y", "home/../x", "C:x"):
        case("no backup has a member", members={name: b"x"})
    with tarfile.open(case("not a plain file", seal=False), "a") as tar:
        link = tarfile.TarInfo("blobs/originals/x")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "x")
        tar.addfile(link)
    case("newer Tallyport", format=2)
    case("newer Tallyport", migrations=["0001_initial", "9999_future"])
    case("do not fit", members={"tables/partner/1.jsonl": b'["id","shoe"]\n[1,2]\n'})
    target = install()
    said = target.inside("refusals", *(["restore", path] for path in cases))
    assert [
        text for text, sought in zip(said, cases.values(), strict=True) if sought not in text
    ] == []
    assert target.blobs() == set()
    assert not (tmp_path / "x").exists()
    assert not (target.home / "credentials.key").exists()
    target.ok("restore", backup)


def test_only_an_empty_installation_is_restored_into(furnished, backup, install):
    (said,) = furnished.inside("refusals", ["restore", backup])
    assert "its database has rows" in said
    (furnished.home / "tallyport.sqlite3").unlink()
    blobs, (said,) = furnished.blobs(), furnished.inside("refusals", ["restore", backup])
    assert "its storage holds" in said
    assert furnished.blobs() == blobs


def test_a_killed_restore_leaves_no_rows_and_can_be_run_again(office, backup, install):
    target, place = install(), "tallyport.app.upkeep.backups.tables.go_on_from"
    assert finish(target.begin("interrupt", place, "kill", "", "restore", str(backup))).status < 0
    again = ["commands", ["restore", backup], ["verify"]]
    assert target.inside("in_turn", ["sql", "SELECT * FROM store_file"], again)[0] == []
    assert lasting(target.blobs()) == lasting(office.original.blobs())


def test_a_value_that_postgresql_refuses_undoes_it_all(install, databases, tmp_path):
    readings = b'["id","pages"]\n[1,5000000000]\n'
    members = {"tables/reading/1.jsonl": readings, "blobs/originals/aa/aa": b"x"}
    target = install(DATABASE_URL=databases.create_database())
    (said,) = target.inside("refusals", ["restore", write_backup(tmp_path / "wide.tar", members)])
    assert "cannot hold a value in the table reading" in said
    assert target.blobs() == set()


def test_a_backup_says_when_it_lacks_a_blob(furnished, tmp_path):
    gone, altered = sorted(name for name in furnished.blobs() if name.startswith("originals"))[:2]
    (furnished.home / "blobs" / gone).unlink()
    (furnished.home / "blobs" / altered).write_bytes(b"other bytes")
    result = furnished.call("backup", tmp_path / "copy.tar", "--json")
    assert (result.status, result.json["unsound"]) == (1, [gone, altered])
