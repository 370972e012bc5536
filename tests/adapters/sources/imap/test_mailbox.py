import base64
import itertools
import logging
import socket
import traceback
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from imapclient import IMAPClient
from pydantic import ValidationError

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.sources import open_source, server_failures
from tallyport.adapters.sources.imap import client
from tallyport.adapters.sources.imap.settings import ImapSettings
from tallyport.adapters.sources.port import ItemError
from tests.adapters.sources.imap.mails import SENDER, mail
from tests.servers.dovecot import PASSWORD, dovecot
from tests.servers.process import HOST, free_port

_users = itertools.count(1)


@pytest.fixture(scope="module")
def server():
    with dovecot() as started:
        yield started


class Account:
    def __init__(self, server):
        self.server, self.name = server, f"user{next(_users)}@agency.example"
        self.imap = server.sign_in(self.name)

    def put(self, message, *, folder="INBOX", days_ago=0):
        arrived = datetime.now(UTC) - timedelta(days=days_ago)
        self.imap.append(folder, bytes(message), msg_time=arrived)

    def settings(self, **changes):
        usual = {"host": HOST, "port": self.server.port, "ca_certificate": self.server.certificate}
        own = {"username": self.name, "password": PASSWORD, "senders": [SENDER]}
        return ImapSettings(**usual | own | changes)

    def open(self, **changes):
        return open_source("imap", self.settings(**changes), allowed_hosts=frozenset())

    def listing(self, **changes):
        with self.open(**changes) as mailbox:
            return mailbox.listing()

    def subjects(self, **changes):
        return [item.name for item in self.listing(**changes)]


@pytest.fixture
def account(server):
    account = Account(server)
    yield account
    account.imap.logout()


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_a_mail_gives_its_files_and_stays_unread(account, server, security):
    account.put(mail("Korea", text="From 900", files={"korea.pdf": b"%PDF korea"}))
    port = server.port if security == "tls" else server.starttls_port

    with account.open(security=security, port=port) as mailbox:
        (item,) = mailbox.listing()
        files = [(d.name, d.content.read(), d.is_body) for d in mailbox.download(item, stamp="")]
        assert not list(mailbox.download(item, stamp=item.stamp))
        assert not mailbox.is_catalogue

    assert files == [
        ("Korea.txt", b"Subject: Korea\n\nFrom 900\n", True),
        ("korea.pdf", b"%PDF korea", False),
    ]
    account.imap.select_folder("INBOX", readonly=True)
    assert account.imap.search("UNSEEN") == [1]


def test_bodies_can_be_left_out(account):
    account.put(mail(files={"a.pdf": b"a"}))
    (item,) = account.listing()
    with account.open(bodies=False) as mailbox:
        assert [download.name for download in mailbox.download(item, stamp="")] == ["a.pdf"]


def test_senders_are_matched_exactly(account):
    for subject, sender in {
        "address": "North <Sales@North.example>",
        "longer mailbox": "presales@north.example",
        "longer domain": "sales@north.example.other.example",
        "display name": '"sales@north.example" <someone@other.example>',
        "domain": "anyone@south.example",
        "subdomain": "anyone@mail.south.example",
        "ends alike": "anyone@deepsouth.example",
    }.items():
        account.put(mail(subject, sender=sender))
    assert account.subjects(senders=[SENDER, "@South.example"]) == ["address", "domain"]


def test_mail_comes_oldest_first_from_a_date_that_does_not_move(account, monkeypatch):
    monkeypatch.setattr(client, "_MAILS_AT_ONCE", 1)
    for days_ago in (1, 45, 20):
        account.put(mail(f"{days_ago} days", sender=SENDER), days_ago=days_ago)
    saved = account.settings().shown()["since"]

    with time_machine.travel(datetime.now(UTC) + timedelta(days=90)):
        assert account.subjects(since=saved) == ["20 days", "1 days"]
    assert account.subjects(since="2000-01-01") == ["45 days", "20 days", "1 days"]


def test_keys_outlive_a_renumbering_and_are_never_another_mails(account):
    first, second, folder = mail("first"), mail("second"), "Promoções"
    nameless = mail("no id")
    del nameless["Message-ID"]

    def rebuild(*messages):
        account.imap.create_folder(folder)
        for message in messages:
            account.put(message, folder=folder)
        keys = {item.name: item.key for item in account.listing(folder=folder)}
        validity = account.imap.folder_status(folder)[b"UIDVALIDITY"]
        account.imap.delete_folder(folder)
        return validity, keys

    old_validity, before = rebuild(first, nameless)
    new_validity, after = rebuild(second, nameless, first)

    assert old_validity != new_validity
    assert after["first"] == before["first"]
    assert not {after["second"], after["no id"]} & set(before.values())


def test_a_mail_that_is_too_large_or_gone_holds_up_no_other(account, monkeypatch):
    monkeypatch.setattr(client, "MAX_MAIL_BYTES", 2000)
    for message in (mail("large", files={"a.pdf": bytes(3000)}), mail("gone"), mail("fine")):
        account.put(message)
    with account.open() as mailbox:
        large, gone, fine = mailbox.listing()
        account.imap.select_folder("INBOX")
        account.imap.delete_messages([2])
        account.imap.expunge()
        with pytest.raises(ItemError, match='"large" is larger than'):
            list(mailbox.download(large, stamp=""))
        with pytest.raises(ItemError, match='did not hand over the message "gone"'):
            list(mailbox.download(gone, stamp=""))
        assert [download.name for download in mailbox.download(fine, stamp="")] == ["fine.txt"]


def test_limits_on_messages_and_their_files(account, monkeypatch):
    account.put(mail(files={f"{n}.pdf": b"%d" % n for n in range(500)}))
    with account.open() as mailbox, pytest.raises(ItemError, match="more than 500 files"):
        list(mailbox.download(mailbox.listing()[0], stamp=""))
    monkeypatch.setattr(client, "MAX_MAILS", 0)
    with pytest.raises(RemoteError, match="Choose a later date"):
        account.listing()


def test_an_unknown_certificate_is_sent_no_password(account, server, monkeypatch):
    monkeypatch.setattr(IMAPClient, "plain_login", lambda *_: pytest.fail("It was sent."))
    for way in ({}, {"security": "starttls", "port": server.starttls_port}):
        with pytest.raises(RemoteError, match="not trusted"):
            account.listing(ca_certificate="", **way)
        with pytest.raises(RemoteError, match="not trusted"):
            account.listing(host="localhost", **way)


def test_failures_say_what_to_check(account, server, monkeypatch):
    with pytest.raises(RemoteError, match='no folder "Nowhere"'):
        account.listing(folder="Nowhere")
    with pytest.raises(RemoteError, match="Check the port and the encryption"):
        account.listing(port=server.starttls_port)
    with pytest.raises(RemoteError, match="does not answer on port"):
        account.listing(port=free_port())
    monkeypatch.setattr(server_failures, "CONNECT_SECONDS", 0.05)
    with socket.create_server((HOST, 0)) as mute, pytest.raises(RemoteError, match="not answer"):
        account.listing(port=mute.getsockname()[1])


def test_a_dropped_connection_is_not_blamed_on_the_mail(account):
    account.put(mail())
    with account.open() as mailbox:
        (item,) = mailbox.listing()
        mailbox._imap.socket().shutdown(socket.SHUT_RDWR)
        with pytest.raises(RemoteError, match="cut short") as failure:
            list(mailbox.download(item, stamp=""))
    assert not isinstance(failure.value, ItemError)


def test_no_password_reaches_a_log_or_an_error(account, caplog):
    caplog.set_level(logging.DEBUG)
    wrong = "not-the-password"
    account.listing()
    with pytest.raises(RemoteError, match="refused the user name or password") as failure:
        account.listing(password=wrong)

    said = caplog.text + "".join(traceback.format_exception(failure.value))
    for password in (PASSWORD, wrong):
        assert password not in said
        assert base64.b64encode(f"\0{account.name}\0{password}".encode()).decode() not in said


@pytest.mark.parametrize(
    "wrong",
    [
        {"senders": []},
        {"senders": ["North Tours"]},
        {"senders": ["sales"]},
        {"senders": ['a" OR ALL "@north.example']},
        {"folder": "INBOX\r\nA1 LOGOUT"},
        {"host": "imaps://mail.example"},
        {"ca_certificate": "not one"},
        {"password": ""},
    ],
)
def test_bad_settings_are_refused(wrong):
    good = {"host": "mail.example", "username": "a", "password": "b", "senders": [SENDER]}
    with pytest.raises(ValidationError) as failure:
        ImapSettings(**good | wrong)
    assert [error["loc"][0] for error in failure.value.errors()] == list(wrong)
