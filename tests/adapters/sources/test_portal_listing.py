import pytest

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.sources.portal import browsing, listing
from tests.adapters.sources.portals import LOGIN_BOX, links, stock, visitor_of
from tests.adapters.sources.visiting import Visitor
from tests.servers.loopback import Answer
from tests.servers.portal import Portal


@pytest.fixture
def portal():
    with Portal(per_page=2) as started:
        yield started


def show(portal, *pages):
    """Past the end, the last page again."""

    def page(request):
        return Answer(pages[min(int(request.query.get("page", 1)), len(pages)) - 1])

    portal.routes["/flyers"] = page


def to(number, words="Next"):
    return f'<a href="?page={number}">{words}</a>'


def test_every_page_is_listed(portal):
    names = stock(portal, 5)
    assert visitor_of(portal).names() == names


def test_a_private_portal_must_be_allowed(portal):
    with pytest.raises(RemoteError, match="private address"):
        Visitor("portal", **portal.settings()).listing()
    assert portal.requests == []


@pytest.mark.parametrize(
    ("words", "chosen"),
    [("Próxima »", ""), ("{}", ""), ("›", ""), ("Onward", "onward"), ("…", "*page=*")],
)
def test_ways_to_the_next_page(portal, words, chosen):
    first = links("a.pdf") + to(3, "»") + to(2, words.format(2))
    second = links("b.pdf") + to(1, "1") + to(3, words.format(3))
    show(portal, first, second, links("c.pdf") + '<a href="#">Next</a>')
    assert sorted(visitor_of(portal, next_page=chosen).names()) == ["a.pdf", "b.pdf", "c.pdf"]


def test_a_pager_that_runs_past_the_end(portal):
    show(portal, links("a.pdf") + to(2), links("b.pdf") + to(3), links("b.pdf") + to(4))
    assert visitor_of(portal).names() == ["a.pdf", "b.pdf"]
    show(portal, links("a.pdf") + to(2), "Nothing more" + to(1, "Previous"))
    assert visitor_of(portal).names() == ["a.pdf"]


@pytest.mark.parametrize(
    ("pages", "words"),
    [
        ([""], "No link to a file was found on page 1"),
        (["<title>Maintenance</title>" + links("notice.pdf")], "a notice"),
        ([LOGIN_BOX], "login page"),
        (["<h1>Sign in</h1>" + LOGIN_BOX + links("terms.pdf")], "login page"),
        ([links("a.pdf") + to(2), "<p>Oops"], "on page 2"),
        ([links("a.pdf") + to(2), links("b.pdf") + to(1)], "in a circle"),
        ([links("a.pdf") + to(2), links("b.pdf") + to(3), links("c.pdf") + to(2)], "in a circle"),
        ([links("a.pdf") + '<a href="javascript:turn(2)">Next</a>'], "with a script"),
        ([links("a.pdf") + "<div>" * 5000 + links("b.pdf")], "cannot be read to its end"),
    ],
)
def test_a_list_that_may_be_partial_is_an_error(portal, pages, words):
    show(portal, *pages)
    with pytest.raises(RemoteError, match=words):
        visitor_of(portal).listing()


@pytest.mark.parametrize(
    ("module", "limit"),
    [(listing, "MAX_PAGES"), (listing, "MAX_LINKS"), (browsing, "MAX_PAGE_BYTES")],
)
def test_limits(portal, monkeypatch, module, limit):
    stock(portal, 5)
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(RemoteError, match=r"(more|larger) than"):
        visitor_of(portal).listing()


def test_a_login_box_beside_an_open_list_is_no_obstacle(portal):
    show(portal, LOGIN_BOX + links("a.pdf"))
    assert visitor_of(portal).names() == ["a.pdf"]


def test_which_links_are_files(portal):
    odd = links("mailto:a@b.pdf", "file:///a.pdf", "http://[bad/a.pdf", "http://xn--/", "/about")
    show(portal, odd + links("a.PDF", "a.PDF#page=2", "get.php?f=b.jpg", "/download/7"))
    assert visitor_of(portal).names() == ["a.PDF", "b.jpg"]
    assert visitor_of(portal, link_pattern="*.pdf */download/*").names() == ["a.PDF", "Flyer"]


@pytest.mark.parametrize(
    "page",
    [
        '<base href="/x/"><a href="verão.pdf">'.encode(),
        '<meta charset="latin1"><a href="/x/verão.pdf">'.encode("latin1"),
        b'<?xml version="1.0" encoding="utf-8"?><html><a href="/x/ver%C3%A3o.pdf"/></html>',
        b'<meta charset="nonsense">\xff<a href="/x/ver%C3%A3o.pdf">',
    ],
)
def test_encodings_and_bases(portal, page):
    portal.routes["/flyers"] = Answer(page, headers={"Content-Type": "text/html"})
    assert [item.key for item in visitor_of(portal).listing()] == [
        f"{portal.origin}/x/ver%C3%A3o.pdf"
    ]


@pytest.mark.parametrize(
    "link",
    [
        "a.pdf?X-Amz-Signature={0}&X-Amz-Date={0}",
        "a.pdf;jsessionid={0}",
        "get?id=7&token={0}",
        "/(S({0}))/a.pdf?Expires={0}",
    ],
)
def test_a_signed_link_keeps_its_key(portal, link):
    keys = []
    for secret in ("hush1", "hush2"):
        show(portal, links(link.format(secret)))
        keys += [item.key for item in visitor_of(portal, link_pattern="*").listing()]
    assert keys[0] == keys[1]
    assert "hush" not in keys[0]


def test_a_token_that_tells_files_apart_is_kept_as_a_digest(portal):
    show(portal, links("a.pdf?token=hush1", "a.pdf?token=hush2", "b.pdf?id=1", "b.pdf?id=2"))
    keys = {item.key for item in visitor_of(portal).listing()}
    assert len(keys) == 4
    assert "hush" not in "".join(keys)
