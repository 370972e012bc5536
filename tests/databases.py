"""`--postgres` runs the tests that use a database on PostgreSQL, and leaves out the others.

Each test process starts a server of its own.
"""

import pytest

_USE_A_DATABASE = {"line", "homeless"}


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="use PostgreSQL instead of SQLite")


def pytest_configure(config):
    config.addinivalue_line("markers", "chooses_its_database: so --postgres leaves it out")


def pytest_collection_modifyitems(config, items):
    if config.getoption("postgres"):
        config.hook.pytest_deselected(items=[item for item in items if not _takes_either(item)])
        items[:] = filter(_takes_either, items)


def _takes_either(item):
    uses_one = _USE_A_DATABASE.intersection(getattr(item, "fixturenames", ()))
    return uses_one and not item.get_closest_marker("chooses_its_database")


@pytest.fixture(scope="session")
def database_server(pytestconfig):
    """None for SQLite."""
    if not pytestconfig.getoption("postgres"):
        yield None
        return
    from tests.servers.postgres import postgres

    with postgres(synchronous_commit="off") as server:
        yield server


@pytest.fixture(scope="session")
def shared_database_url(database_server):
    return database_server.create_database() if database_server else ""
