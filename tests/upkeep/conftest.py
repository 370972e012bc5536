from types import SimpleNamespace

import pytest

from tests.outbox.office import SECRET, Receiver
from tests.servers import rclone
from tests.servers.smtp import smtp_server
from tests.upkeep.office import Installation


@pytest.fixture(scope="session")
def office(tmp_path_factory):
    """Never changed: tests work on copies."""
    folder = tmp_path_factory.mktemp("office")
    with Receiver() as receiver, smtp_server() as smtp:
        env = smtp.environment | {"TALLYPORT_URL": "https://tours.example.org"}
        original = Installation(folder / "home", **env)
        before = original.inside("furnish", folder, receiver.origin, SECRET)
        yield SimpleNamespace(
            original=original, folder=folder, before=before, receiver=receiver, smtp=smtp, env=env
        )


@pytest.fixture
def install(tmp_path):
    """Gives a new installation, which is empty or a copy of another."""
    made = []

    def new(copy_of=None, **env):
        home = tmp_path / f"home-{len(made)}"
        made.append(copy_of.copy(home, **env) if copy_of else Installation(home, **env))
        return made[-1]

    yield new
    for installation in made:
        installation.stop()


@pytest.fixture
def furnished(office, install):
    office.receiver.requests.clear()
    return install(office.original, **office.env)


@pytest.fixture(scope="session")
def backup(office):
    path = office.folder / "backup.tar"
    assert "Keep it private" in office.original.ok("backup", path).err
    return path


@pytest.fixture(scope="session")
def s3():
    with rclone.s3_server() as server:
        yield server


@pytest.fixture(scope="session")
def databases(database_server):
    from tests.servers.postgres import postgres

    if database_server:
        yield database_server
    else:
        with postgres() as server:
            yield server
