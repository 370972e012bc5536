"""An agency sets up a portal once, and finds each morning's work done."""

import re
import signal
from contextlib import contextmanager

import httpx2
import pytest

from tests.line.drivers import finish, wait_until
from tests.line.files import write_pdf
from tests.servers.portal import PASSWORD, USERNAME, Portal
from tests.servers.smtp import smtp_server

pytestmark = pytest.mark.thorough

MAILBOX = "desk@example.org"
KYOTO, SEOUL, HANOI, CUSCO = "Kyoto in Autumn", "Seoul Lights", "Hanoi Lanterns", "Cusco Trails"


@pytest.fixture
def flyer(tmp_path):
    def write(title, price, *dates):
        lines = (title, "5 Days 4 Nights", f"From USD {price} per person", "Travel dates 2041")
        return write_pdf(tmp_path / "flyer.pdf", *lines, *dates).read_bytes()

    return write


@pytest.fixture
def portal():
    with Portal(login="form", per_page=2) as started:
        yield started


@pytest.fixture
def smtp(separate):
    with smtp_server() as server:
        separate.env |= server.environment
        yield server


def connect(separate, portal):
    separate.env["PORTAL_PASSWORD"] = PASSWORD
    settings = {"url": portal.url, "login": "form", "username": USERNAME, "pause_seconds": 0}
    added = separate.call(
        *("source", "add", "portal", "--partner", "sunway", "--pack", "tours"),
        *(f"--set={name}={value}" for name, value in settings.items()),
        "--secret=password=env:PORTAL_PASSWORD",
    )
    assert added.status == separate.call("hosts", "allow", portal.host).status == 0


@contextmanager
def served(separate):
    """A browser's view of `serve`, signed in as the first admin."""
    server = separate.start("serve", "--port", "0")
    address, link = (re.search(r"http://\S+", server.stdout.readline().decode())[0] for _ in "12")
    browser = httpx2.Client(base_url=address, follow_redirects=True, trust_env=False, timeout=60)
    with browser:
        submit(browser, link)
        yield browser
    server.send_signal(signal.SIGTERM)
    finish(server)


def submit(browser, path, **fields):
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', browser.get(path).text)
    browser.post(path, data=dict(hidden) | fields).raise_for_status()


def catalogue(browser):
    tours = browser.get("/catalogue/feed.json").json()["tours"]
    return {tour["title"]: (tour["price_from"], len(tour["departures"])) for tour in tours}


def drafts(browser):
    """The text for Facebook of each occasion, oldest first."""
    numbers = sorted(
        set(map(int, re.findall(r'href="/posts/(\d+)/"', browser.get("/posts/").text)))
    )
    pages = (browser.get(f"/posts/{number}/").text for number in numbers[::2])
    return [re.search(r"<textarea[^>]*>(.*?)</textarea>", page, re.S)[1] for page in pages]


def test_three_nights(separate, portal, smtp, flyer):
    separate.now = "2041-03-01T09:00+00:00"
    with served(separate) as browser:
        submit(browser, "/account/", part="profile", name="Admin", email=MAILBOX)
    connect(separate, portal)

    portal.put("kyoto.pdf", flyer(KYOTO, "1,299", "October 10-14", "October 24-28"))
    portal.put("seoul.pdf", flyer(SEOUL, "899", "November 5-9"))
    portal.put("hanoi.pdf", flyer(HANOI, "649", "December 1-5"))
    separate.now = "2041-03-02T00:00+00:00"
    night = separate.call("nightly", "--json")
    assert (night.status, night.json["changes"]) == (0, {"new": 3})
    with served(separate) as browser:
        assert catalogue(browser) == {KYOTO: ("1299", 2), SEOUL: ("899", 1), HANOI: ("649", 1)}
        first_drafts = drafts(browser)
        assert len(first_drafts) == 3
        assert any(SEOUL in text and "899" in text for text in first_drafts)
    (mail,) = smtp.to(MAILBOX)
    assert all(f"[New] {title}" in mail.text for title in (KYOTO, SEOUL, HANOI))

    portal.downloads.clear()
    portal.remove("kyoto.pdf")
    reissue = flyer(KYOTO, "1,199", "October 10-14", "October 24-28", "November 7-11")
    portal.put("kyoto-revised.pdf", reissue)
    portal.put("cusco.pdf", flyer(CUSCO, "1,450", "August 3-7"))
    portal.remove("hanoi.pdf")
    separate.now = "2041-03-03T00:00+00:00"
    twice = [separate.start("nightly") for _ in range(2)]
    assert [finish(process).status for process in twice] == [0, 0]
    assert sorted(portal.downloads) == ["cusco.pdf", "kyoto-revised.pdf"]
    second = {KYOTO: ("1199", 3), SEOUL: ("899", 1), CUSCO: ("1450", 1)}
    changes = separate.call("changes", "--since", "2041-03-03", "--json").json["changes"]
    assert sorted((change["summary"].split(",")[0], change["kind"]) for change in changes) == [
        (CUSCO, "new"),
        (HANOI, "withdrawn"),
        (KYOTO, "dates_added"),
        (KYOTO, "price_down"),
    ]
    with served(separate) as browser:
        assert catalogue(browser) == second
        second_drafts = drafts(browser)
        (drop,) = [text for text in second_drafts if "1,299" in text]
        assert (KYOTO in drop, "1,199" in drop, len(second_drafts)) == (True, True, 4)
        assert not any(HANOI in text for text in second_drafts)
    _, mail = smtp.to(MAILBOX)
    assert all(line in mail.text for line in (f"[New] {CUSCO}", f"[Withdrawn] {HANOI}", "1,199"))
    assert f"[New] {SEOUL}" not in mail.text

    portal.is_down = True
    separate.now = "2041-03-04T00:00+00:00"
    night = separate.call("nightly", "--json")
    assert (night.status, night.json["changes"], night.json["files"]) == (1, {}, [])
    (alert,) = night.json["alerts"]
    with served(separate) as browser:
        assert (catalogue(browser), drafts(browser)) == (second, second_drafts)
        assert "sunway: portal" in browser.get("/notices/").text
    _, _, mail = smtp.to(MAILBOX)
    assert alert["message"] in mail.text
    assert "[Withdrawn]" not in mail.text
    for path in separate.home.rglob("*"):
        assert not path.is_file() or PASSWORD[:6].encode() not in path.read_bytes()


def test_a_worker_fetches_what_is_due_with_nobody_asking(separate, portal, flyer):
    portal.put("seoul.pdf", flyer(SEOUL, "899", "November 5-9"))
    connect(separate, portal)
    worker = separate.start("worker")
    wait_until(lambda: portal.downloads and separate.call("export", "--pack", "tours").lines)
    worker.send_signal(signal.SIGTERM)
    assert (finish(worker).status, portal.downloads) == (0, ["seoul.pdf"])
