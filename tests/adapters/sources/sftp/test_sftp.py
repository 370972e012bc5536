import itertools
import logging
import os
import socket
import time
import traceback

import paramiko
import pytest
from pydantic import ValidationError

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.readers import limits
from tallyport.adapters.sources import open_source, server_failures
from tallyport.adapters.sources.port import ItemError
from tallyport.adapters.sources.sftp import client, tree
from tallyport.adapters.sources.sftp.settings import SftpSettings
from tests.servers import rclone
from tests.servers.process import HOST, free_port
from tests.servers.sshd import sshd

PASSPHRASE = "open sesame 42"
_folders = itertools.count(1)


@pytest.fixture(scope="module")
def server():
    with sshd() as started:
        yield started


@pytest.fixture(scope="module")
def usual(server):
    return {
        "host": HOST,
        "port": server.port,
        "username": server.username,
        "private_key": server.new_key("usual", "-t", "ed25519"),
        "fingerprint": server.fingerprint(),
    }


class Share:
    def __init__(self, server, usual):
        self.path = server.files / f"partner{next(_folders)}"
        self.path.mkdir()
        self.usual = usual | {"folder": self.path.name}

    def put(self, name, content=b"flyer", *, age=3600):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        os.utime(path, (time.time() - age,) * 2)
        return path

    def open(self, **changes):
        return open_source("sftp", SftpSettings(**self.usual | changes), allowed_hosts=frozenset())

    def listing(self, **changes):
        with self.open(**changes) as folder:
            return folder.listing()

    def keys(self, **changes):
        return [item.key for item in self.listing(**changes)]


@pytest.fixture
def share(server, usual, monkeypatch):
    monkeypatch.setattr(client, "WATCH_SECONDS", 0)
    return Share(server, usual)


def content(folder, item):
    return b"".join(download.content.read() for download in folder.download(item, stamp=""))


def test_files_come_oldest_first_and_only_when_changed(share):
    large = os.urandom(700_000)
    share.put("new.pdf", age=1000)
    share.put("Ásia/2027/old.pdf", large, age=2000)
    for litter in (".hidden/a.pdf", "Thumbs.db", "~$rates.xlsx"):
        share.put(litter)
    os.mkfifo(share.path / "pipe")

    with share.open() as folder:
        old, new = folder.listing()
        assert (old.key, old.name, old.size) == ("Ásia/2027/old.pdf", "old.pdf", len(large))
        assert content(folder, old) == large
        assert not list(folder.download(new, stamp=new.stamp))
        share.put("new.pdf", b"other", age=500)
        assert [item.stamp in (old.stamp, new.stamp) for item in folder.listing()] == [True, False]
    assert share.keys(subfolders=False, folder=str(share.path)) == ["new.pdf"]


def test_a_name_that_is_not_utf8_is_fetched(share):
    share.put(os.fsdecode(b"promo\xe7\xe3o/Jap\xe3o.pdf"))
    with share.open() as folder:
        (item,) = folder.listing()
        assert (item.name, content(folder, item)) == ("Japão.pdf", b"flyer")


def test_links_neither_loop_nor_lead_out(share, server):
    share.put("in/a.pdf")
    other = share.put(f"../{share.path.name}-other/secret.pdf")
    links = {"in/up": "..", "self": "self", "broken": "nothing", "latest.pdf": "in/a.pdf"}
    for name, target in (links | {"out.pdf": other, "out": other.parent}).items():
        (share.path / name).symlink_to(target)

    with share.open() as folder:
        items = {item.key: item for item in folder.listing()}
        assert items.keys() == {"in/a.pdf", "latest.pdf", "out.pdf", "out"}
        assert content(folder, items["latest.pdf"]) == b"flyer"
        for key in ("out.pdf", "out"):
            with pytest.raises(ItemError, match="leads out of the folder"):
                content(folder, items[key])


def test_half_written_files_are_listed_and_not_ready(share):
    share.put("fresh.pdf", age=0)
    share.put("replaced.pdf")
    share.put("replaced.pdf.filepart")
    share.put("coming.pdf.part")
    share.put("abandoned.pdf.part", age=10**6)
    share.put("wrong clock.pdf", age=-8 * 3600)
    assert {item.key: item.is_ready for item in share.listing()} == {
        "fresh.pdf": False,
        "replaced.pdf": False,
        "coming.pdf": False,
        "wrong clock.pdf": True,
    }


def test_a_file_that_changes_or_cannot_be_had_holds_up_no_other(share, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 200_000)
    for name in ("grows", "shrinks", "gone", "locked", "swells", "fine"):
        share.put(name, bytes(100_000))
    share.put("large", bytes(200_001))
    with share.open() as folder:
        items = {item.key: item for item in folder.listing()}
        for name, size in {"grows": 150_000, "shrinks": 10, "swells": 300_000}.items():
            share.put(name, bytes(size))
        (share.path / "gone").unlink()
        (share.path / "locked").chmod(0)
        for why, names in {
            "changed while": ("grows", "shrinks"),
            "cannot be opened": ("gone", "locked"),
            "is larger than": ("large", "swells"),
        }.items():
            for name in names:
                with pytest.raises(ItemError, match=f'"{name}" {why}'):
                    content(folder, items[name])
        assert content(folder, items["fine"]) == bytes(100_000)


def test_a_listing_is_whole_or_an_error(share, monkeypatch):
    share.put("a.pdf")
    locked = share.put("deep/locked/b.pdf").parent
    with share.open() as folder:
        locked.chmod(0)
        with pytest.raises(RemoteError, match='deep/locked" cannot be opened'):
            folder.listing()
        locked.chmod(0o755)
        for limit, why in (("MAX_DEPTH", "levels"), ("MAX_ENTRIES", "Choose a smaller one")):
            monkeypatch.setattr(tree, limit, 1)
            with pytest.raises(RemoteError, match=why):
                folder.listing()
    with pytest.raises(RemoteError, match='"nowhere" cannot be opened'):
        share.listing(folder="nowhere")


def test_a_dropped_connection_is_not_blamed_on_the_file(share):
    share.put("a.pdf")
    with share.open() as folder:
        (item,) = folder.listing()
        folder._sftp.get_channel().get_transport().sock.shutdown(socket.SHUT_RDWR)
        for attempt in (lambda: content(folder, item), folder.listing):
            with pytest.raises(RemoteError, match="cut short"):
                attempt()


def test_no_credential_goes_to_a_server_that_is_not_confirmed(share, server, monkeypatch):
    for method in ("auth_publickey", "auth_password"):
        monkeypatch.setattr(paramiko.Transport, method, lambda *_: pytest.fail("It was sent."))
    for pinned, why in (("", "not confirmed yet"), ("A" * 43, "instead of the confirmed one")):
        with pytest.raises(RemoteError, match=why) as failure:
            share.listing(fingerprint=pinned, password="secret")
        assert server.fingerprint().split()[1] in str(failure.value).split()


def test_any_of_the_servers_keys_may_be_pinned(share, server):
    share.put("a.pdf")
    assert share.keys(fingerprint=server.fingerprint("ecdsa")) == ["a.pdf"]


@pytest.mark.parametrize(
    "options", ["-t ed25519 -a 1", "-t ecdsa -m PKCS8", "-t rsa -b 2048 -m PEM"]
)
def test_keys_with_a_passphrase(share, server, options):
    share.put("a.pdf")
    key = server.new_key(options.split()[1], *options.split(), "-N", PASSPHRASE)
    assert share.keys(private_key=key.replace("\n", "\r\n"), passphrase=PASSPHRASE) == ["a.pdf"]
    for wrong in ("", "wrong"):
        with pytest.raises(RemoteError, match="passphrase is missing or wrong"):
            share.listing(private_key=key, passphrase=wrong)


def test_the_machines_own_keys_are_not_tried(share, usual, tmp_path, monkeypatch):
    (tmp_path / ".ssh").mkdir()
    (tmp_path / ".ssh/id_ed25519").write_text(usual["private_key"])
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(paramiko.Agent, "__init__", lambda _: pytest.fail("The agent was asked."))
    with pytest.raises(RemoteError, match="refused the user name, password or key"):
        share.listing(private_key="", password="wrong")


def test_a_password_works_and_no_credential_is_logged(share, server, usual, caplog):
    caplog.set_level(logging.DEBUG)
    with rclone.sftp_server(host_key=server.folder / "host_ed25519") as other:
        (other.files / "a.pdf").write_bytes(b"flyer")
        account = {"port": other.port, "username": rclone.USER, "folder": ""}
        with share.open(**account, password=rclone.SECRET, private_key="") as folder:
            assert [content(folder, item) for item in folder.listing()] == [b"flyer"]
        with pytest.raises(RemoteError, match="refused the user name") as failure:
            share.listing(**account, password=rclone.SECRET + "x")
    said = caplog.text + "".join(traceback.format_exception(failure.value))
    assert rclone.SECRET not in said
    assert usual["private_key"].splitlines()[2] not in said


def test_failures_say_what_to_check(share, usual, monkeypatch):
    with pytest.raises(RemoteError, match="private key cannot be read"):
        share.listing(private_key=usual["private_key"][:200])
    with pytest.raises(RemoteError, match="does not answer on port"):
        share.listing(port=free_port())
    monkeypatch.setattr(server_failures, "ANSWER_SECONDS", 0.05)
    with socket.create_server((HOST, 0)) as mute, pytest.raises(RemoteError, match="offer SFTP"):
        share.listing(port=mute.getsockname()[1])


@pytest.mark.parametrize(
    ("wrong", "why"),
    [({"password": ""}, "password or a private key"), ({"fingerprint": "MD5:aa:bb"}, "SHA256")],
)
def test_bad_settings_are_refused(wrong, why):
    with pytest.raises(ValidationError, match=why):
        SftpSettings(**{"host": "files.example", "username": "a", "password": "b"} | wrong)
