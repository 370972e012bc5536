"""Blobs in S3, against rclone's server."""

import pytest

from tests.line.drivers import finish, wait_until
from tests.servers.process import HOST, free_port
from tests.upkeep.office import STAYER, bucket_away, flyer, names_under, new_bucket, tape

pytestmark = pytest.mark.thorough
TOURS = ("--pack", "tours", "--partner", STAYER)


def test_every_use_of_a_blob_works_with_no_room_in_the_cache(s3, install, tmp_path):
    bucket, env = new_bucket(s3)
    office = install(**env, TALLYPORT_CACHE_MB="0")
    kyoto, rows = flyer(tmp_path / "kyoto.pdf", "Kyoto in Autumn"), tape(tmp_path / "tape.csv")
    tours, tapes, (story, figures, *_), pages = office.inside(
        "in_turn",
        ["send", STAYER, "tours", kyoto],
        ["send", STAYER, "receivables", rows],
        [
            "commands",
            ["explain", "f_1", "--json"],
            ["indicators", "--partner", STAYER, "--json"],
            ["review", "approve", "r_1", "--set", "airline=Sky"],
            ["replay", "--pack", "receivables"],
            ["cases", tmp_path / "cases", "--pack", "tours"],
            ["nightly"],
            ["verify"],
        ],
        ["pages", "/files/1/original", "/review/files/1/pages/1.jpg"],
    )
    assert [file["state"] for file in tours + tapes] == ["published", "published"]
    assert story["original"].startswith(env["TALLYPORT_STORAGE_URL"] + "/originals/")
    assert figures["outstanding_balance"] == "1200.00"
    assert (pages[0], pages[1][0]) == ([200, kyoto.stat().st_size], 200)
    assert next((tmp_path / "cases").rglob("kyoto.pdf")).read_bytes() == kyoto.read_bytes()
    folders = {name.partition("/")[0] for name in names_under(bucket)}
    assert folders == {"originals", "readings", "rows", "derived"}
    assert office.blobs() == names_under(office.home / "cache") == set()


def test_an_outage_delays_a_file_past_all_its_attempts(s3, install, tmp_path):
    bucket, env = new_bucket(s3)
    office, kyoto = install(**env), flyer(tmp_path / "kyoto.pdf", "Kyoto in Autumn")
    place, log = "tallyport.cli.commands.run.settle_with_progress", office.home / "logs"
    run = office.begin("interrupt", place, "wait", tmp_path, "run", str(kyoto), *TOURS)
    wait_until((tmp_path / "waiting").exists)
    with bucket_away(bucket):
        (tmp_path / "go").touch()
        lines = log / "tallyport.jsonl"
        wait_until(lambda: lines.read_text().count('"event": "outage"') > 3)
    assert "1 published" in finish(run).out


def test_a_service_that_cannot_be_used_refuses_the_upload_in_words(s3, install, tmp_path):
    _, env = new_bucket(s3)
    office, kyoto = install(**env), flyer(tmp_path / "kyoto.pdf", "Kyoto in Autumn")
    office.now = None
    for wrong in (
        {"AWS_ENDPOINT_URL": f"http://{HOST}:{free_port()}"},
        {"AWS_SECRET_ACCESS_KEY": "a-wrong-secret"},
    ):
        office.env |= env | wrong
        result = office.call("run", kyoto, *TOURS)
        assert (result.status, "The storage at s3://" in result.err) == (1, True)
        assert "a-wrong-secret" not in result.err
    assert office.holding("a-wrong-secret") == office.holding(env["AWS_SECRET_ACCESS_KEY"]) == []
