import os
import random

import pytest


@pytest.fixture
def chance(request):
    """Set TALLYPORT_TEST_SEED to draw other samples."""
    return random.Random(f"{os.environ.get('TALLYPORT_TEST_SEED', 1)} {request.node.name}")


def _rehearsed(folder, *, server=None):
    from tests.crashes.rig import rigged
    from tests.crashes.trials import rehearse

    with rigged(folder, postgres=server) as rig:
        yield rig, rehearse(rig)


@pytest.fixture(scope="session")
def on_sqlite(tmp_path_factory):
    """A rig, and how each step went on it undisturbed."""
    yield from _rehearsed(tmp_path_factory.mktemp("crashes"))


@pytest.fixture(scope="session")
def on_postgres(tmp_path_factory):
    """The same, with a server of its own, since it gets restarted."""
    from tests.servers.postgres import postgres

    with postgres() as server:
        yield from _rehearsed(tmp_path_factory.mktemp("crashes"), server=server)
