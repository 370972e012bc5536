import logging

import pytest

from tallyport.app import logs
from tallyport.app.address import site_address
from tallyport.core.errors import UsageError


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("HTTPS://T.Example:443/", "https://t.example"),
        ("http://t.example:443", "http://t.example:443"),
        ("http://[::1]:80", "http://[::1]"),
    ],
)
def test_the_address_is_written_as_a_browser_writes_an_origin(monkeypatch, given, origin):
    monkeypatch.setenv("TALLYPORT_URL", given)
    assert site_address() == origin


@pytest.mark.parametrize("given", ["t.example", "https://t.example/desk", "https://", "https://[x"])
def test_an_address_under_which_no_page_would_work_is_refused(monkeypatch, given):
    monkeypatch.setenv("TALLYPORT_URL", given)
    with pytest.raises(UsageError, match="TALLYPORT_URL must look like"):
        site_address()


def test_two_writers_of_one_log_keep_every_line_in_order_across_rotations(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "_MOST_BYTES", 100)
    writers = [logs._SharedFile(tmp_path / "log.jsonl") for _ in "12"]
    lines = [f"line {number:04}" for number in range(30)]
    for number, line in enumerate(lines):
        writers[number % 2].handle(logging.makeLogRecord({"msg": line}))
    oldest_first = sorted(tmp_path.glob("log.jsonl*"), reverse=True)
    assert len(oldest_first) == 4
    assert "".join(path.read_text() for path in oldest_first).splitlines() == lines
