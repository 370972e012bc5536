import pytest
from pydantic import ValidationError

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.sources.portal.settings import PortalSettings
from tests.adapters.sources.portals import LOGIN_BOX, links, pdf, stock, visitor_of
from tests.servers.loopback import Answer, Loopback, redirect
from tests.servers.portal import Portal


@pytest.fixture
def portal():
    with Portal(login="form", per_page=2) as started:
        stock(started, 3)
        yield started


def logins(portal):
    return sum(request.method == "POST" for request in portal.requests)


@pytest.mark.parametrize("login", ["form", "basic"])
def test_a_login_opens_the_files_and_a_wrong_one_is_tried_once(portal, login):
    portal.login = login
    assert len(visitor_of(portal).fetch()) == 3
    portal.requests.clear()
    with pytest.raises(RemoteError, match=r"did not accept the login|refused access") as caught:
        visitor_of(portal, password="hush").listing()
    assert "hush" not in str(caught.value)
    assert logins(portal) == (login == "form")


def test_a_login_that_was_not_set_up_is_asked_for(portal):
    with pytest.raises(RemoteError, match="Set up its login"):
        visitor_of(portal, login="none", password="").listing()


def test_the_open_part_of_a_list_does_not_pass_for_the_whole(portal):
    portal.routes["/flyers"] = Answer(links("open.pdf"))
    with pytest.raises(RemoteError, match="No login form"):
        visitor_of(portal).listing()
    login_url = f"{portal.origin}/login"
    with pytest.raises(RemoteError, match="did not accept"):
        visitor_of(portal, login_url=login_url, password="wrong").listing()
    assert visitor_of(portal, login_url=login_url).names() == ["open.pdf"]


def test_a_session_that_ends_is_renewed(portal):
    with visitor_of(portal).open() as client:
        item = client.listing()[0]
        portal.sessions.clear()
        assert [one.name for one in client.download(item, stamp="")] == [item.name]
    assert logins(portal) == 2


def test_files_that_always_ask_for_a_login_do_not_hammer_the_form(portal):
    portal.routes |= {f"/files/{name}": Answer(LOGIN_BOX) for name in stock(portal, 6)[:5]}
    visitor = visitor_of(portal)
    assert list(visitor.fetch()) == ["tour 5.pdf"]
    assert (len(visitor.errors), logins(portal)) == (5, 3)


@pytest.mark.parametrize("login", ["form", "basic"])
def test_another_origin_gets_no_credential(portal, login):
    portal.login = login
    with Loopback() as store:
        store.routes["/a.pdf"] = pdf()
        portal.routes["/files/tour 0.pdf"] = redirect(f"{store.origin}/a.pdf")
        assert visitor_of(portal, store).fetch()["tour 0.pdf"] == b"%PDF-1.7 flyer"
    [request] = store.requests
    assert (request.headers["Authorization"], request.headers["Cookie"]) == (None, None)


@pytest.mark.parametrize("way", ["action", "redirect"])
def test_the_password_is_not_posted_elsewhere(portal, way):
    with Loopback() as other:
        form = LOGIN_BOX.replace("/login", other.origin if way == "action" else "/on")
        portal.routes |= {"/login": Answer(form), "/on": redirect(other.origin, 307)}
        with pytest.raises(RemoteError, match="another site"):
            visitor_of(portal, other).listing()
    assert other.requests == []


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"url": "portal.example"}, "must start with"),
        ({"url": "https://portal.example:port/"}, "must start with"),
        ({"url": "https://me:hush@portal.example/"}, "their own fields"),
        ({"login": "form"}, "needs a password"),
        ({"password": "hush"}, "Choose how"),
        ({"login_url": "https://other.example/"}, "same site"),
    ],
)
def test_settings_that_cannot_work(settings, words):
    with pytest.raises(ValidationError, match=words) as caught:
        PortalSettings(**{"url": "https://portal.example/"} | settings)
    assert "hush" not in str(caught.value)
