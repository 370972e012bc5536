import hashlib
import itertools
import logging
import os
import traceback
from functools import partial

import httpx2
import pytest
from pydantic import ValidationError

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.readers import limits
from tallyport.adapters.sources import open_source
from tallyport.adapters.sources.port import Item, ItemError
from tallyport.adapters.sources.s3 import client, service
from tallyport.adapters.sources.s3.settings import S3Settings
from tests.servers.loopback import Answer, Loopback, redirect
from tests.servers.process import HOST, free_port
from tests.servers.rclone import SECRET, USER, s3_server

NO_KEYS = {"access_key_id": "", "secret_access_key": ""}
_buckets = itertools.count(1)


@pytest.fixture(scope="module")
def server():
    with s3_server(stale="0s") as started:
        yield started


class Bucket:
    def __init__(self, server):
        self.path, self.port = server.files / f"bucket{next(_buckets)}", server.port
        self.path.mkdir()

    def put(self, name, content=b"flyer", *, at=10**9):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        os.utime(path, (at, at))

    def open(self, allowed=(HOST,), **changes):
        usual = {"bucket": self.path.name, "endpoint": f"http://{HOST}:{self.port}"}
        keys = {"access_key_id": USER, "secret_access_key": SECRET}
        settings = S3Settings(**usual | keys | changes)
        return open_source("s3", settings, allowed_hosts=frozenset(allowed))

    def listing(self, **changes):
        with self.open(**changes) as source:
            return source.listing()


@pytest.fixture
def bucket(server, monkeypatch):
    monkeypatch.setattr(service, "ATTEMPTS", 1)
    return Bucket(server)


@pytest.fixture
def stand_in():
    """For answers that a healthy server never gives."""
    with Loopback() as site:
        yield site


def content(source, item):
    return b"".join(download.content.read() for download in source.download(item, stamp=""))


def page(*sizes, truncated="false"):
    objects = "".join(
        f"<Contents><Key>{k}</Key><Size>{size}</Size></Contents>" for k, size in sizes
    )
    body = f"<ListBucketResult><IsTruncated>{truncated}</IsTruncated>{objects}</ListBucketResult>"
    return Answer(body)


def refusal(status, code, **headers):
    return Answer(f"<Error><Code>{code}</Code><Message>{USER}</Message></Error>", status, headers)


def test_a_prefix_is_listed_in_pages_and_fetched_when_changed(bucket, monkeypatch):
    monkeypatch.setattr(client, "PAGE_SIZE", 2)
    large, odd = os.urandom(300_000), "Ásia/a+b & 50% #1?.pdf"
    bucket.put("north/a.pdf", at=10**9 + 1)
    bucket.put(f"north/{odd}", large)
    for other in ("northwest/b.pdf", "north/.DS_Store", "north/Thumbs.db", "north/c.pdf.part"):
        bucket.put(other)

    with bucket.open(prefix="/north") as source:
        old, new = source.listing()
        assert (old.key, old.name, old.size) == (odd, odd[5:], len(large))
        assert new.stamp == hashlib.md5(b"flyer").hexdigest()
        assert content(source, old) == large
        assert not list(source.download(new, stamp=new.stamp))
        bucket.put("north/a.pdf", b"other", at=10**9 + 2)
        assert source.listing()[1].stamp == hashlib.md5(b"other").hexdigest()
        monkeypatch.setattr(client, "MAX_OBJECTS", 3)
        with pytest.raises(RemoteError, match="more than 3 files"):
            source.listing()


def test_folder_markers_are_no_files(bucket, stand_in):
    stand_in.answer = lambda _: page(
        ("a/", 0), ("a", 0), ("a_$folder$", 0), ("a/b.pdf", 5), ("empty.pdf", 0)
    )
    assert [i.key for i in bucket.listing(endpoint=stand_in.origin)] == ["a/b.pdf", "empty.pdf"]


def test_a_file_that_is_too_large_or_gone_holds_up_no_other(bucket, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    for name, size in {"large": 101, "swells": 5, "gone": 5, "fine": 5}.items():
        bucket.put(name, bytes(size))
    with bucket.open() as source:
        items = {item.key: item for item in source.listing()}
        bucket.put("swells", bytes(300_000))
        (bucket.path / "gone").unlink()
        for name, why in {"large": "is larger", "swells": "is larger", "gone": "cannot"}.items():
            with pytest.raises(ItemError, match=f'"{name}" {why}'):
                content(source, items[name])
        assert content(source, items["fine"]) == bytes(5)


@pytest.mark.parametrize(
    ("wrong", "why"),
    [
        ({"secret_access_key": SECRET + "x"}, "refused the keys"),
        ({"access_key_id": USER + "X"}, "refused the keys"),
        (NO_KEYS, "is not public"),
        ({"bucket": "nowhere"}, 'no bucket "nowhere"'),
        ({"endpoint": f"http://{HOST}:{free_port()}"}, "cannot be reached"),
    ],
    ids=["secret", "key", "no keys", "bucket", "endpoint"],
)
def test_failures_say_what_to_check_and_hold_no_key(bucket, caplog, wrong, why):
    caplog.set_level(logging.DEBUG)
    with pytest.raises(RemoteError, match=why) as failure:
        bucket.listing(**wrong)
    said = caplog.text + "".join(traceback.format_exception(failure.value))
    assert USER not in said
    assert SECRET not in said


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (Answer("<html><body>Welcome</body></html>"), "does not answer as S3 does"),
        (Answer("Welcome"), "out of order"),
        (page(("a.pdf", 5), truncated="true"), "does not answer as S3 does"),
        (page(("a.pdf", "many")), "does not answer as S3 does"),
        (Answer("<List", headers={"Content-Length": "99"}), "cut short"),
        (refusal(403, "AccessDenied"), "may not list"),
        (refusal(403, "RequestTimeTooSkewed"), "clock"),
        (refusal(503, "SlowDown"), "out of order"),
        (refusal(301, "PermanentRedirect"), "Check the region"),
    ],
)
def test_a_bad_answer_is_never_a_short_listing(bucket, stand_in, answer, why):
    stand_in.answer = lambda _: answer
    with pytest.raises(RemoteError, match=why) as failure:
        bucket.listing(endpoint=stand_in.origin)
    assert USER not in str(failure.value)


def test_a_damaged_download_gives_no_file(bucket, stand_in):
    with bucket.open(endpoint=stand_in.origin) as source:
        for answer, why in [
            (Answer("half", headers={"Content-Length": "99"}), "cut short"),
            (Answer("flyer", headers={"x-amz-checksum-crc32": "AAAAAA=="}), "damaged"),
            (refusal(403, "InvalidObjectState"), "archive storage"),
        ]:
            stand_in.routes[f"/{bucket.path.name}/a.pdf"] = answer
            with pytest.raises(RemoteError, match=why):
                next(source.download(Item("a.pdf", "a.pdf"), stamp=""))


def test_a_private_endpoint_needs_an_allowed_host_and_cannot_redirect(bucket, stand_in):
    with pytest.raises(RemoteError, match="private address"):
        bucket.listing(endpoint=stand_in.origin, allowed=())
    assert not stand_in.requests
    with Loopback() as elsewhere:
        stand_in.answer = lambda _: redirect(elsewhere.origin, 307)
        with pytest.raises(RemoteError, match="points elsewhere"):
            bucket.listing(endpoint=stand_in.origin)
        assert (len(stand_in.requests), len(elsewhere.requests)) == (1, 0)


def test_a_wrong_region_is_put_right_where_the_server_names_it(bucket, stand_in):
    moved = refusal(301, "PermanentRedirect", **{"x-amz-bucket-region": "sa-east-1"})
    stand_in.answer = lambda request: (
        page(("a.pdf", 5)) if "/sa-east-1/" in request.headers["Authorization"] else moved
    )
    assert [item.key for item in bucket.listing(endpoint=stand_in.origin)] == ["a.pdf"]


@pytest.mark.parametrize("keys_in_environment", [True, False])
def test_the_machines_own_aws_set_up_is_ignored(
    stand_in, tmp_path, monkeypatch, keys_in_environment
):
    (tmp_path / "config").write_text("not a configuration")
    ambient = {
        "PROFILE": "absent",
        "CONFIG_FILE": tmp_path / "config",
        "DEFAULTS_MODE": "auto",
        "USE_FIPS_ENDPOINT": "true",
        "ENDPOINT_URL": stand_in.origin,
        "EC2_METADATA_SERVICE_ENDPOINT": stand_in.origin,
    }
    if keys_in_environment:
        ambient |= {"ACCESS_KEY_ID": "AMBIENT", "SECRET_ACCESS_KEY": "ambient"}
    for name, value in ambient.items():
        monkeypatch.setenv(f"AWS_{name}", str(value))
    sent = []

    def amazon(request):
        sent.append(request)
        return httpx2.Response(200, content=iter([page(("a.pdf", 5)).body.encode()]))

    offline = partial(httpx2.Client, transport=httpx2.MockTransport(amazon))
    monkeypatch.setattr(service, "open_client", lambda **_: offline())
    settings = S3Settings(bucket="north", region="sa-east-1")
    with open_source("s3", settings, allowed_hosts=frozenset()) as source:
        assert [item.key for item in source.listing()] == ["a.pdf"]

    assert [request.url.host for request in sent] == ["north.s3.sa-east-1.amazonaws.com"]
    assert "authorization" not in sent[0].headers
    assert not stand_in.requests


@pytest.mark.parametrize(
    ("wrong", "why"),
    [
        ({"bucket": "s3://north"}, "name alone"),
        ({"region": "x.example/"}, "region's code"),
        ({"endpoint": "s3.example"}, "Give an address"),
        ({"endpoint": "https://s3.example:99999"}, "Give an address"),
        ({"endpoint": "https://me:hunter2@s3.example"}, "no password in it"),
        ({"access_key_id": "hunter2"}, "both keys"),
    ],
)
def test_bad_settings_are_refused(wrong, why):
    with pytest.raises(ValidationError, match=why) as failure:
        S3Settings(**{"bucket": "north"} | wrong)
    assert "hunter2" not in str(failure.value)
