"""Only this file's own loopback servers are connected to. Other addresses meet a fake connector."""

import logging
import socket
import ssl
import traceback

import httpcore2
import httpx2
import pytest

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.network import (
    RefusedAddressError,
    open_client,
    remote_errors,
    retry_after,
    transport,
)
from tallyport.adapters.network.addresses import is_allowed, is_public
from tests.servers.dovecot import _write_certificate
from tests.servers.loopback import Answer, Loopback, redirect

NOBODY = frozenset()
PUBLIC = "93.184.216.34"


@pytest.fixture
def server():
    with Loopback() as started:
        started.routes["/"] = Answer("hello")
        yield started


@pytest.fixture
def dialled(monkeypatch):
    addresses = []

    def dial(address, port, timeout):
        addresses.append(address)
        return httpcore2.MockStream([b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n"])

    monkeypatch.setattr(transport, "dial", dial)
    return addresses


def get(url, allowed_hosts, **options):
    with open_client(allowed_hosts=allowed_hosts, **options) as client, remote_errors(url):
        return client.get(url, follow_redirects=True).raise_for_status()


def test_only_routable_addresses_are_public():
    private = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1
        192.0.0.8 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 168.63.129.16 :: ::1 fe80::1%eth0
        fc00::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 ::ffff:7f00:1 ::10.0.0.1 64:ff9b::a00:1
        64:ff9b:1::1 2002:a00:1:: 2001::1 2001:db8::1 0x7f.1 name"""
    public = [PUBLIC, f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}", "2606:4700::1"]
    assert list(filter(is_public, private.split() + public)) == public


@pytest.mark.parametrize(
    ("host", "port", "entry", "expected"),
    [
        ("cms.lan", 8080, "cms.lan", True),
        ("CMS.lan.", 80, "cms.lan:80", True),
        ("cms.lan", 81, "cms.lan:80", False),
        ("a.cms.lan", 80, "cms.lan", False),
        ("0:0::1", 80, "::1", True),
        ("::1", 80, "[::1]:80", True),
        ("xn--escritrio-b7a.lan", 80, "escritório.lan", True),
        ("cms.lan", 80, "cms.lan:x", False),
    ],
)
def test_an_allowed_host_is_matched_whole(host, port, entry, expected):
    assert is_allowed(host, port, {entry}) is expected


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
def test_loopback_is_refused_in_any_spelling(server, dialled, host):
    with pytest.raises(RefusedAddressError, match="an admin can add it"):
        get(f"http://{host}:{server.port}/", NOBODY)
    assert dialled == []


def test_the_address_that_was_checked_is_the_one_dialled(monkeypatch, dialled):
    answers = iter([["10.0.0.1", PUBLIC], ["10.0.0.1"]])
    monkeypatch.setattr(transport, "resolve", lambda *_: next(answers))
    get("http://portal.example/", NOBODY)
    with pytest.raises(RefusedAddressError):
        get("http://portal.example/", NOBODY)
    assert dialled == [PUBLIC]


def test_each_redirect_is_checked(server):
    with Loopback() as other:
        server.routes["/away"] = redirect(other.origin)
        server.routes["/ftp"] = redirect(f"ftp://{server.host}/")
        for path in ("/away", "/ftp"):
            with pytest.raises(RefusedAddressError):
                get(server.origin + path, server.allowed_hosts)
        assert other.requests == []


def test_a_proxy_in_the_environment_is_not_used(server, monkeypatch):
    with Loopback() as proxy:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, proxy.origin)
        monkeypatch.setenv("no_proxy", "")
        assert get(server.origin, server.allowed_hosts | proxy.allowed_hosts).text == "hello"
        assert proxy.requests == []
        with pytest.raises(TypeError):
            open_client(allowed_hosts=NOBODY, proxy=proxy.origin)


def test_a_request_has_a_time_limit_in_all(server, monkeypatch):
    monkeypatch.setattr(transport, "MAX_SECONDS_PER_REQUEST", -1)
    with pytest.raises(RemoteError, match="did not answer in time"):
        get(server.origin, server.allowed_hosts)


def test_a_certificate_is_checked_against_the_name_and_not_the_address(tmp_path, monkeypatch):
    trusting = ssl.create_default_context(cadata=_write_certificate(tmp_path))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
    monkeypatch.setattr(transport, "resolve", lambda *_: ["127.0.0.1"])
    with Loopback(tls=tls) as server:
        server.routes["/"] = Answer("hello")
        allowed = server.allowed_hosts | {"portal.example"}
        assert get(server.origin, allowed, verify=trusting).text == "hello"
        with pytest.raises(RemoteError, match="is not trusted"):
            get(server.origin, allowed)
        with pytest.raises(RemoteError, match="is not trusted"):
            get(f"https://portal.example:{server.port}", allowed, verify=trusting)


def test_an_unknown_host_is_named(monkeypatch):
    def resolve(*_):
        raise socket.gaierror

    monkeypatch.setattr(transport, "resolve", resolve)
    with pytest.raises(RemoteError, match=r"The host portal\.example was not found"):
        get("https://portal.example/", NOBODY)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (Answer(status=403), "refused access"),
        (Answer(status=503, headers={"Set-Cookie": "id=hush"}), "out of order"),
        (redirect("/hush?key=hush"), "redirects without end"),
        (Answer("abc", headers={"Content-Length": "9"}), "cut short"),
    ],
)
def test_neither_errors_nor_logs_hold_a_secret(server, caplog, answer, words):
    caplog.set_level(logging.DEBUG)
    server.routes["/hush"] = answer
    url = f"http://me:hush@{server.host}/hush?key=hush"
    with pytest.raises(RemoteError, match=words) as caught:
        get(url, server.allowed_hosts)
    assert server.host in caplog.text
    assert "hush" not in caplog.text + "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("120", 120), ("Mon, 04 Jan 2027 10:01:00 GMT", 60), ("9" * 400, 86_400), ("soon", None)],
    ids=["seconds", "date", "huge", "words"],
)
def test_a_pause_is_read_in_both_forms(header, seconds):
    headers = {"Retry-After": header, "Date": "Mon, 04 Jan 2027 10:00:00 GMT"}
    assert retry_after(httpx2.Response(429, headers=headers)) == seconds
