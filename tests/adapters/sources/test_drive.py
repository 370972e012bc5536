import logging

import pytest
from pydantic import ValidationError

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.readers import limits
from tallyport.adapters.sources.drive import client, service, tree
from tallyport.adapters.sources.drive.settings import DriveSettings
from tests.adapters.sources.visiting import Visitor
from tests.servers.drive import API_KEY, EMAIL, GOOGLE, ROOT, Drive, account_key, failure
from tests.servers.loopback import Answer


@pytest.fixture
def drive(monkeypatch):
    with Drive() as started:
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(service, "API", f"{started.origin}/drive/v3/")
        monkeypatch.setattr(service, "TOKEN_URI", f"{started.origin}/token")
        monkeypatch.setattr("googleapiclient.http.random.random", lambda: 0)
        started.put("a.pdf", b"first")
        yield started


def public(folder=ROOT, api_key=API_KEY):
    return Visitor("drive", folder=folder, api_key=api_key)


def private(folder=ROOT, **key):
    return Visitor("drive", folder=folder, service_account_key=account_key(**key))


@pytest.mark.parametrize("sign_in", [public, private])
def test_only_what_changed_is_downloaded(drive, monkeypatch, sign_in):
    monkeypatch.setattr(client, "CHUNK_BYTES", 4)
    drive.put("asia", kind="folder", driveId="shared")
    drive.put("b.pdf", b"in a shared drive", parent="asia", driveId="shared")
    drive.put("empty.pdf", b"")
    drive.put("binned.pdf", b"old", trashed=True)
    drive.put(".DS_Store", b"litter")
    visitor = sign_in()
    assert visitor.fetch() == {"a.pdf": b"first", "b.pdf": b"in a shared drive", "empty.pdf": b""}
    drive.downloads.clear()
    drive.put("a.pdf", b"new")
    assert visitor.fetch() == {"a.pdf": b"new"}
    assert drive.downloads == ["a.pdf"]


def test_googles_own_documents_are_exported(drive):
    for kind in ("document", "presentation", "spreadsheet", "form"):
        drive.put(kind, kind=kind)
    visitor = public()
    taken = visitor.fetch()
    assert list(taken) == ["a.pdf", "document.pdf", "presentation.pdf", "spreadsheet.xlsx"]
    assert taken["presentation.pdf"] == b"application/pdf"
    assert taken["spreadsheet.xlsx"].endswith(b"spreadsheetml.sheet")
    drive.put("document", kind="document")
    assert list(visitor.fetch()) == ["document.pdf"]


def test_shortcuts_are_followed_once(drive):
    drive.put("far", kind="folder", parent="elsewhere", resourceKey="far-key")
    drive.put("b.pdf", b"b", parent="far")
    drive.put("binned.pdf", b"old", parent="elsewhere", trashed=True)
    drive.shortcut("to far", "far", GOOGLE + "folder", targetResourceKey="far-key")
    drive.shortcut("back", ROOT, GOOGLE + "folder", parent="far")
    for target in ("a.pdf", "binned.pdf", "unshared.pdf"):
        drive.shortcut(f"to {target}", target)
    visitor = public()
    assert {item.key for item in visitor.listing()} == {"a.pdf", "b.pdf", "unshared.pdf"}
    assert list(visitor.fetch()) == ["a.pdf", "b.pdf"]
    assert 'does not hand over "to unshared.pdf"' in visitor.errors[0]


@pytest.mark.parametrize(
    "link",
    [
        f"https://drive.google.com/drive/u/1/folders/{ROOT}?usp=sharing&resourcekey=0-old-link-key",
        f"drive.google.com/open?id={ROOT}&resourcekey=0-old-link-key",
    ],
)
def test_a_pasted_link_with_its_resource_key(drive, link):
    drive.entries[ROOT]["resourceKey"] = "0-old-link-key"
    assert public(link).names() == ["a.pdf"]


def test_a_folder_that_is_not_shared_is_an_error(drive):
    with pytest.raises(RemoteError, match=f'shared with "{EMAIL}"'):
        private("another-folder").listing()
    with pytest.raises(RemoteError, match="anyone with the link"):
        public("another-folder").listing()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda drive: setattr(drive, "is_incomplete", True), "only part"),
        (lambda drive: drive.entries[ROOT].update(trashed=True), "in the bin"),
        (lambda drive: drive.put(ROOT, b"a file"), "not the link of a Drive folder"),
        (lambda drive: drive.shortcut("s", "unshared", GOOGLE + "folder"), '"s" cannot be opened'),
        (
            lambda drive: drive.put("s", kind="folder", capabilities={"canListChildren": False}),
            '"s" cannot be opened',
        ),
    ],
)
def test_a_part_is_never_listed(drive, spoil, words):
    spoil(drive)
    with pytest.raises(RemoteError, match=words):
        public().listing()


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (failure(403, "userRateLimitExceeded"), "fewer requests"),
        (failure(403, "accessNotConfigured"), "API is off"),
        (failure(500, "backendError"), "out of order"),
        (Answer("<html>Sign in to this network"), "cannot be reached"),
    ],
)
def test_failures_are_put_into_words_without_the_key(drive, caplog, answer, words):
    caplog.set_level(logging.DEBUG)
    drive.routes["/drive/v3/files"] = answer
    with pytest.raises(RemoteError, match=words):
        public().listing()
    assert "hush" not in caplog.text


def test_keys_that_do_not_work(drive):
    for visitor in (public(api_key="wrong"), private(client_email="gone@project.example")):
        with pytest.raises(RemoteError, match="did not accept the key"):
            visitor.listing()
    with pytest.raises(RemoteError, match="damaged"):
        private(private_key="cut short").listing()


def test_a_key_file_cannot_say_where_requests_go(drive):
    assert private(token_uri=f"{drive.origin}/elsewhere").names() == ["a.pdf"]
    assert "/elsewhere" not in {request.path for request in drive.requests}
    settings = private(universe_domain="other.example").settings
    assert set(settings.account()) == {"client_email", "private_key"}


def test_one_bad_file_holds_up_no_other(drive, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 10)
    drive.put("large.pdf", bytes(11))
    drive.put("changing.pdf", b"new", md5Checksum="as listed")
    drive.put("long", kind="document")
    drive.routes["/drive/v3/files/long/export"] = failure(403, "exportSizeLimitExceeded")
    visitor = public()
    assert list(visitor.fetch()) == ["a.pdf"]
    expected = ("larger than", "changed while", "too large for Google")
    assert all(words in error for words, error in zip(expected, visitor.errors, strict=True))
    assert "large.pdf" not in drive.downloads


@pytest.mark.parametrize("limit", ["MAX_ENTRIES", "MAX_REQUESTS"])
def test_limits(drive, monkeypatch, limit):
    monkeypatch.setattr(tree, limit, 1)
    with pytest.raises(RemoteError, match="Choose a smaller one"):
        public().listing()


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"folder": "x' or name != 'y", "api_key": "k"}, "not the link"),
        ({"service_account_key": "[hush"}, "not a service account key"),
        ({"api_key": "hush\nhush"}, "not an API key"),
        ({}, "Give a service account key"),
    ],
)
def test_settings_that_cannot_work(settings, words):
    with pytest.raises(ValidationError, match=words) as caught:
        DriveSettings(**{"folder": ROOT} | settings)
    assert "hush" not in str(caught.value)
