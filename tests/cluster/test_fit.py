"""A process that does not fit the database, or the other processes, says so and writes nothing."""

import re
import subprocess
import sys

import httpx2
import psycopg
import pytest

from tests.line.drivers import finish

pytestmark = pytest.mark.thorough

NEWER = "INSERT INTO django_migrations (app, name, applied) VALUES ('store', '0999_later', now())"
COLUMNS = """
SELECT table_name, column_name, data_type, character_maximum_length
FROM information_schema.columns WHERE starts_with(table_name, 'store_') ORDER BY 1, 2
"""


def test_a_machine_that_differs_from_a_live_worker_is_refused(fleet, tmp_path):
    (worker,) = fleet.workers(fleet.machine())
    with_dump = fleet.machine()
    with_dump.home.mkdir()
    (with_dump.home / "geonames.sqlite3").write_bytes(b"some places")
    differing = {
        "TALLYPORT_CREDENTIALS_KEY": fleet.machine(TALLYPORT_CREDENTIALS_KEY="B" * 43 + "="),
        "TALLYPORT_STORAGE_URL": fleet.machine(TALLYPORT_STORAGE_URL=""),
        "TALLYPORT_TEXT_MODEL": fleet.machine(TALLYPORT_TEXT_MODEL="ollama:other"),
        "geonames.sqlite3": with_dump,
    }

    started = {way_out: machine.start("worker") for way_out, machine in differing.items()}

    for way_out, process in started.items():
        refused = finish(process)
        assert (refused.status, way_out in refused.err) == (2, True)
        assert f"process {worker.pid}" in refused.err
    assert fleet.pids == {worker.pid}


def test_without_s3_workers_must_have_one_folder(fleet, notice):
    machine, elsewhere = (fleet.machine(TALLYPORT_STORAGE_URL="") for _ in "12")
    fleet.workers(machine, machine)
    lamp = notice("lamp.pdf", "Item: Lamp", "Price: 12")

    refused = elsewhere.run(lamp)

    assert (refused.status, "one data folder" in refused.err) == (2, True)
    assert machine.run(lamp).states == {"lamp.pdf": "published"}


def test_no_key_is_made_in_a_scratch_folder(fleet):
    machine = fleet.machine(TALLYPORT_CREDENTIALS_KEY="", PASSWORD="open sesame")

    refused = machine.call(
        *("source", "add", "portal", *machine.scope, "--set=url=https://portal.example/"),
        *("--set=login=basic", "--set=username=ana", "--secret=password=env:PASSWORD"),
    )

    assert (refused.status, "TALLYPORT_CREDENTIALS_KEY" in refused.err) == (2, True)
    assert fleet.column("SELECT count(*) FROM store_source") == [0]


def test_an_alias_holds_on_every_machine(fleet):
    assert fleet.machine().call("places", "alias", "Zxqville", "--in", "JP").status == 0

    found = fleet.machine().call("places", "resolve", stdin=b'{"name": "Zxqville"}\n')

    assert found.lines[0]["country"] == "JP"


def test_web_processes_share_sessions_do_no_work_and_stop_for_a_newer_schema(fleet):
    first, address, _ = fleet.machine().serve("--no-worker")
    second, other_address, link = fleet.machine().serve("--no-worker")
    with httpx2.Client(trust_env=False, timeout=60) as browser:
        form = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', browser.get(link).text)
        assert browser.post(link, data=dict(form)).status_code == 302
        pages = [browser.get(f"{one}notices/").status_code for one in (address, other_address)]
    assert (pages, fleet.pids) == ([200, 200], set())
    (worker,) = fleet.workers(fleet.machine())
    first.terminate()
    assert finish(first).status == 0

    fleet.column(NEWER)

    for stopped in (finish(second), finish(worker), fleet.machine().call("review", "list")):
        assert (stopped.status, "A newer Tallyport" in stopped.err) == (2, True)


def test_an_upgrade_ends_older_connections_and_gives_the_columns_of_a_new_database(fleet, tmp_path):
    (tmp_path / "earlier.py").write_text(
        "from tallyport.app.settings import *\n"
        "DATABASES['default']['ENGINE'] = 'django.db.backends.postgresql'\n"
    )
    url = fleet.server.create_database()
    machine = fleet.machine(DATABASE_URL=url)
    migrate = ["-m", "django", "migrate", "store", "0002", "--settings=earlier", "--skip-checks"]
    subprocess.run([sys.executable, *migrate], env=machine.env, cwd=tmp_path, check=True)

    with psycopg.connect(url, application_name="tallyport 1 older", autocommit=True) as older:
        assert machine.call("review", "list").status == 0
        with pytest.raises(psycopg.OperationalError):
            older.execute("SELECT 1")

    assert fleet.server.query(COLUMNS, url=url) == fleet.server.query(COLUMNS, url=fleet.url)
