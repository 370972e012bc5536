import gzip

import pytest

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.readers import limits
from tallyport.adapters.sources.portal import session
from tests.adapters.sources.portals import LOGIN_BOX, links, pdf, stock, visitor_of
from tests.servers.loopback import Answer, Loopback, redirect
from tests.servers.portal import Portal


@pytest.fixture
def portal():
    with Portal() as started:
        yield started


@pytest.fixture
def pauses(monkeypatch):
    slept = []
    monkeypatch.setattr(session, "sleep", slept.append)
    monkeypatch.setattr(session, "monotonic", lambda: sum(slept))
    return slept


def offer(portal, answer, path="/a.pdf"):
    portal.routes |= {"/flyers": Answer(links(path, "/b.pdf")), path: answer, "/b.pdf": pdf()}
    return visitor_of(portal, link_pattern="*")


@pytest.mark.parametrize("validators", [("ETag",), ("Last-Modified",), ()])
def test_only_what_changed_is_handed_over(portal, validators):
    portal.validators = validators
    names, visitor = stock(portal, 3), visitor_of(portal)
    assert list(visitor.fetch()) == names
    portal.downloads.clear()
    portal.link_suffix = "?signature=tonight"
    portal.put(names[1], b"%PDF-1.7 reissued")
    assert visitor.fetch() == {names[1]: b"%PDF-1.7 reissued"}
    assert portal.downloads == ([names[1]] if validators else names)


def test_an_older_file_put_back_is_fetched(portal):
    visitor = offer(portal, pdf("new", **{"Last-Modified": "Tue, 02 Jan 2024 00:00:00 GMT"}))
    visitor.fetch()
    older = {"Last-Modified": "Mon, 01 Jan 2024 00:00:00 GMT"}
    portal.routes["/a.pdf"] = lambda request: (
        Answer(b"", 304, older) if request.headers["If-Modified-Since"] else pdf("old", **older)
    )
    assert visitor.fetch() == {"a.pdf": b"%PDF-1.7 old"}


def test_questions_get_a_shorter_pause_than_downloads(portal, pauses):
    stock(portal, 3)
    visitor = visitor_of(portal, pause_seconds=2)
    visitor.fetch()
    visitor.fetch()
    assert pauses == pytest.approx([0.1, 2, 2, 0.1, 0.1, 0.1])


def test_a_short_pause_is_waited_out_and_a_long_one_ends_the_visit(portal, pauses):
    replies = iter([Answer(b"", 429, {"Retry-After": "7"}), pdf()])
    assert len(offer(portal, lambda _: next(replies)).fetch()) == 2
    assert pauses == [7]
    with pytest.raises(RemoteError, match="fewer requests") as caught:
        offer(portal, Answer(b"", 429, {"Retry-After": "900"})).fetch()
    assert (caught.value.retry_after, portal.requests[-1].path) == (900, "/a.pdf")
    with pytest.raises(RemoteError, match="out of order"):
        offer(portal, Answer(b"", 503, {"Retry-After": "0"})).fetch()


def test_a_portal_that_stops_answering_is_not_asked_for_every_file(portal):
    def hang_up(request):
        raise ConnectionError

    portal.routes |= {f"/files/{name}": hang_up for name in stock(portal, 9)}
    with pytest.raises(RemoteError, match="stopped answering"):
        visitor_of(portal).fetch()
    assert len(portal.requests) == 4


@pytest.mark.parametrize(
    ("disposition", "name"),
    [
        ('attachment; filename="Korea; autumn.pdf"', "Korea; autumn.pdf"),
        ("attachment; filename=x.pdf; filename*=UTF-8''ver%C3%A3o.pdf", "verão.pdf"),
        ('attachment; filename="verão.pdf"', "verão.pdf"),
        ('attachment; filename="../../a%0A.pdf"', "a .pdf"),
        ("attachment; filename*=nonsense''a.pdf", "a.pdf"),
        ("attachment; filename*=a; filename*0=b", "Flyer.pdf"),
        ("inline", "Flyer.pdf"),
    ],
)
def test_the_name_comes_from_the_server(portal, disposition, name):
    visitor = offer(portal, pdf(**{"Content-Disposition": disposition}), "/download/7")
    assert list(visitor.fetch()) == [name, "b.pdf"]


@pytest.mark.parametrize(
    ("path", "answer", "words"),
    [
        ("/a.pdf", Answer("<html>We are moving", headers=pdf().headers), "a notice"),
        ("/a.pdf", Answer(""), "a notice"),
        ("/a.csv", Answer("<!doctype html>Oops"), "a notice"),
        ("/a.xls", Answer("<table>Oops"), "a notice"),
        ("/get/7", Answer('{"error": 1}', headers={"Content-Type": "application/json"}), "notice"),
        ("/a.html", Answer("<h1>Under maintenance</h1>"), "a notice"),
        ("/a.html", redirect("/flyers"), "a notice"),
        ("/a.pdf", Answer(LOGIN_BOX), "asks for a login"),
        ("/a.pdf", Answer(status=404), "HTTP 404"),
        ("/a.pdf", Answer(status=304), "HTTP 304"),
        ("/a.pdf", Answer(b"%PDF-", 206), "HTTP 206"),
        ("/a.pdf", redirect("/a.pdf"), "without end"),
        ("/a.pdf", redirect("file:///a.pdf"), "not a web address"),
        ("/a.pdf", pdf(**{"Content-Length": "50"}), "cut short"),
        ("/a.pdf", pdf(**{"Content-Length": "9000"}), "larger than"),
        ("/a.pdf", pdf("x" * 200, **{"Content-Length": None}), "larger than"),
        ("/a.pdf", Answer(gzip.compress(bytes(999)), 200, {"Content-Encoding": "gzip"}), "larger"),
    ],
)
def test_one_bad_file_holds_up_no_other(portal, monkeypatch, path, answer, words):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    visitor = offer(portal, answer, path)
    assert list(visitor.fetch()) == ["b.pdf"]
    assert words in visitor.errors[0]


@pytest.mark.parametrize(
    ("path", "content"), [("/a.html", "<h1>Korea</h1>" + LOGIN_BOX), ("/a.csv", "tour,price")]
)
def test_text_that_is_linked_as_such_is_a_file(portal, path, content):
    assert offer(portal, Answer(content), path).fetch()[path[1:]] == content.encode()


@pytest.mark.parametrize(
    "headers", [{"Set-Cookie": "name=João"}, {"ETag": '"é"'}, {"Last-Modified": "yesterday"}]
)
def test_odd_headers_do_no_harm(portal, headers):
    visitor = offer(portal, pdf(**headers))
    assert list(visitor.fetch()) == ["a.pdf", "b.pdf"]
    assert (visitor.fetch(), visitor.errors) == ({}, [])


def test_a_link_cannot_lead_to_a_host_that_is_not_allowed(portal):
    with Loopback() as inner:
        visitor = offer(portal, redirect(f"{inner.origin}/a.pdf"))
        assert list(visitor.fetch()) == ["b.pdf"]
        assert "private address" in visitor.errors[0]
        assert inner.requests == []
