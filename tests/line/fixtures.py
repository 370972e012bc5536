"""Fixtures for testing the line through its real queue, database and readers."""

import itertools
import sqlite3
from contextlib import closing

import pytest

from tests.line.drivers import InProcess, Separate
from tests.line.files import write_pdf
from tests.line.tapes import Analyst, drain

_partners = itertools.count(1)


@pytest.fixture(scope="session")
def notices_site(tmp_path_factory):
    """A folder that installs the test pack when it is on the path."""
    site = tmp_path_factory.mktemp("site")
    info = site / "notices-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: notices\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[tallyport.packs]\nnotices = tests.line.notices:NoticesPack\n"
    )
    return site


@pytest.fixture
def notices_installed(notices_site, monkeypatch):
    monkeypatch.syspath_prepend(notices_site)


@pytest.fixture(scope="session")
def shared_home(tmp_path_factory):
    """Django is set up once in a process, so its tests share a home and differ by partner."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture
def line(shared_home, shared_database_url, notices_installed, monkeypatch, capsysbinary):
    monkeypatch.setenv("TALLYPORT_HOME", str(shared_home))
    monkeypatch.setenv("DATABASE_URL", shared_database_url)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tallyport.app.web.settings")
    return InProcess(shared_home, f"partner-{next(_partners)}", capsysbinary)


@pytest.fixture
def analyst(line, readers, tmp_path, monkeypatch):
    """For spreadsheets. Starting the queue would take most of each command's time."""
    driver = Analyst(line, tmp_path)
    driver.call("review", "list")
    for module in ("cli.progress", "app.management.stage_command"):
        monkeypatch.setattr(
            f"tallyport.{module}.settle", lambda *_, **__: drain(driver.partner, readers)
        )
    return driver


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory, notices_site, database_server):
    """Making the tables takes longer than most tests do."""
    driver = Separate(tmp_path_factory.mktemp("empty") / "home", notices_site)
    driver.env["DJANGO_SETTINGS_MODULE"] = "tallyport.app.web.settings"
    if database_server:
        driver.env["DATABASE_URL"] = database_server.create_database()
    assert driver.call("review", "list").status == 0
    return driver.env.get("DATABASE_URL") or driver.home / "tallyport.sqlite3"


@pytest.fixture
def separate(homeless, empty_database, database_server):
    """The command in processes of its own, with an empty home."""
    homeless.home.mkdir(0o700)
    if database_server:
        homeless.env["DATABASE_URL"] = database_server.create_database(template=empty_database)
        return homeless
    with (
        closing(sqlite3.connect(empty_database)) as tables,
        closing(sqlite3.connect(homeless.home / empty_database.name)) as copy,
    ):
        tables.backup(copy)
    return homeless


@pytest.fixture
def homeless(tmp_path, notices_site, database_server):
    """The same, before any home has been made."""
    driver = Separate(tmp_path / "home", notices_site)
    if database_server:
        driver.env["DATABASE_URL"] = database_server.create_database()
    yield driver
    for process in driver.started:
        process.kill()
        process.wait()


@pytest.fixture
def notice(tmp_path):
    """Write a notice as a text PDF in the folder `inbox`."""
    return lambda name, *lines: write_pdf(tmp_path / "inbox" / name, *lines)
