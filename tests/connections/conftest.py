import pytest

from tests.servers.portal import PASSWORD, Portal
from tests.web.managing import undone_afterwards


@pytest.fixture
def portal(monkeypatch):
    monkeypatch.setenv("PORTAL_PASSWORD", PASSWORD)
    with Portal(login="form") as server:
        for number in range(7):
            server.put(f"flyer-{number}.pdf", b"not read here")
        yield server


@pytest.fixture
def undone(site):
    """Hosts, destinations and some alerts belong to the whole home."""
    with undone_afterwards():
        yield


@pytest.fixture
def admin(site, undone):
    return site.client(site.person("admin", everywhere=True))


@pytest.fixture
def source(site, undone, portal):
    """A portal with a login, which has not been allowed."""
    added = site.line.call(
        *("source", "add", "portal", *site.line.scope, "--secret", "password=env:PORTAL_PASSWORD"),
        *(f"--set={k}={v}" for k, v in portal.settings().items() if k != "password"),
    )
    assert added.status == 0, added.err
    return site.partner.sources.get()


@pytest.fixture
def alert(undone):
    from django.utils import timezone

    from tallyport.app.store.alerts import raise_alert

    def make(about, partner=None, message="It is down."):
        said = {"title": f"Title of {about}", "message": message, "path": "/manage/sources/0/"}
        raise_alert(about, **said, partner_id=partner and partner.pk, now=timezone.now())

    return make
