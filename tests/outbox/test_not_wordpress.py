"""Addresses at which there is something else, or to which a password must not go."""

import json

import pytest

from tallyport.adapters.destinations.wordpress.settings import WordpressSettings
from tests.outbox.office import alert, counts, tried
from tests.servers.loopback import Answer, Loopback, redirect

INDEX = Answer(json.dumps({"namespaces": ["wp/v2"]}))


@pytest.fixture
def server():
    with Loopback() as server:
        yield server


def connect(agency, server):
    return agency.add("wordpress", server, {"url": server.origin, "username": "a", "password": "b"})


def after_the_index(answer):
    return lambda request: INDEX if request.query["rest_route"] == "/" else answer


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (Answer("<h1>Welcome</h1>"), "No WordPress API answers"),
        (Answer("[1, 2]"), "No WordPress API answers"),
        (Answer(status=404), "No WordPress API answers"),
        (Answer(status=503), "out of order"),
        (redirect("/en/", 301), "points elsewhere"),
    ],
)
def test_another_kind_of_site_is_not_given_the_password(agency, server, answer, said):
    server.routes["/"] = answer
    assert said in tried(connect(agency, server))
    assert not any("authorization" in request.headers for request in server.requests)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (redirect("/moved", 307), "points elsewhere"),
        (Answer("Warning: a plugin {}"), "is not the JSON"),
        (Answer("{}"), "does not describe"),
        (Answer(status=500), "out of order"),
    ],
)
def test_a_broken_site_waits_as_a_whole(agency, server, answer, said):
    server.routes["/"] = after_the_index(answer)
    agency.publish()
    agency.publish("WINTER IN JAPAN", price="P51,000/pax")
    destination = connect(agency, server)
    agency.deliver()
    assert said in alert(destination)
    assert counts(destination) == (0, 1, 1)
    assert [request.path for request in server.requests] == ["/", "/"]


def test_plain_http_is_only_for_an_allowed_private_host(agency, server, monkeypatch):
    from tallyport.app.store.models import Office

    destination = connect(agency, server)
    with monkeypatch.context() as as_if_public:
        as_if_public.setattr("tallyport.adapters.destinations.wordpress.api.is_public", bool)
        assert "unencrypted" in tried(destination)
    Office.objects.update(allowed_hosts=[])
    assert "unencrypted" in tried(destination)
    assert server.requests == []


@pytest.mark.parametrize("page", ["/", "/wp-admin/edit.php?x=1", "/wp-json/wp/v2", "/wp-login.php"])
def test_an_address_from_inside_wordpress_gives_its_home(page):
    settings = WordpressSettings(url=f"https://site.example/blog{page}", username="a", password="b")
    assert settings.url == "https://site.example/blog"
