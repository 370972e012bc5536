import pytest

from tests.cluster.fleet import Fleet
from tests.line.drivers import Separate
from tests.servers.rclone import s3_server


@pytest.fixture(scope="package")
def _services(tmp_path_factory, notices_site):
    from tests.servers.postgres import postgres

    with postgres() as server, s3_server() as s3:
        driver = Separate(tmp_path_factory.mktemp("tables") / "home", notices_site)
        driver.env["DJANGO_SETTINGS_MODULE"] = "tallyport.app.web.settings"
        driver.env["DATABASE_URL"] = server.create_database()
        assert driver.call("review", "list").status == 0
        yield server, s3, driver.env["DATABASE_URL"]


@pytest.fixture
def fleet(_services, tmp_path, notices_site):
    server, s3, tables = _services
    url = server.create_database(template=tables)
    fleet = Fleet(tmp_path, notices_site, server=server, url=url, s3=s3)
    yield fleet
    fleet.shut_down()
