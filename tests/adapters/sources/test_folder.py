import os
import time

import pytest
from pydantic import ValidationError

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.readers import limits
from tallyport.adapters.sources.folder import client
from tests.adapters.sources.visiting import Visitor


def fill(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(os.fsencode(name))


def watch(folder, settle_seconds=0):
    return Visitor("folder", path=str(folder), settle_seconds=settle_seconds)


def readiness(visitor):
    return {item.key: item.is_ready for item in visitor.listing()}


def test_only_what_changed_is_fetched_again(tmp_path):
    fill(tmp_path, "a.pdf", "asia/b.pdf", ".hidden", "~$c.docx", "asia/Thumbs.db", "@eaDir/d.jpg")
    os.mkfifo(tmp_path / "pipe")
    visitor = watch(tmp_path)
    assert visitor.fetch() == {"a.pdf": b"a.pdf", "b.pdf": b"asia/b.pdf"}
    assert visitor.fetch() == {}
    (tmp_path / "a.pdf").write_bytes(b"reissued")
    assert visitor.fetch() == {"a.pdf": b"reissued"}


def test_the_oldest_comes_first(tmp_path):
    fill(tmp_path, "a.pdf", "b.pdf")
    os.utime(tmp_path / "b.pdf", (1000, 1000))
    assert watch(tmp_path).names() == ["b.pdf", "a.pdf"]


def test_a_fresh_file_waits_whatever_date_it_claims(tmp_path, time_machine):
    fill(tmp_path, "now.pdf", "old.pdf", "future.pdf")
    os.utime(tmp_path / "old.pdf", (1000, 1000))
    os.utime(tmp_path / "future.pdf", (4e9, 4e9))
    visitor = watch(tmp_path, 600)
    assert not any(readiness(visitor).values())
    time_machine.move_to(time.time() + 601)
    assert len(visitor.fetch()) == 3


def test_a_partial_download_is_never_ready(tmp_path):
    fill(tmp_path, "a.pdf", "a.pdf.part", "b.pdf.download/b.pdf", "c.pdf", "c.pdf.crdownload")
    os.utime(tmp_path / "c.pdf.crdownload", (1000, 1000))
    waiting = dict.fromkeys(["a.pdf", "a.pdf.part", "b.pdf.download/b.pdf"], False)
    assert readiness(watch(tmp_path)) == waiting | {"c.pdf": True}


def test_a_file_that_grows_while_it_is_copied_is_not_handed_over(tmp_path, monkeypatch):
    fill(tmp_path, "a.pdf")
    copy = client.whole_copy

    def grow_then_copy(name, chunks):
        (tmp_path / name).write_bytes(b"a longer content")
        return copy(name, chunks)

    monkeypatch.setattr(client, "whole_copy", grow_then_copy)
    visitor = watch(tmp_path)
    assert visitor.fetch() == {}
    assert "changed while" in visitor.errors[0]


def test_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(RemoteError, match=r'gone" cannot be opened'):
        watch(tmp_path / "gone").listing()
    with pytest.raises(ValidationError, match="full path"):
        watch("incoming")


def test_an_unreadable_subfolder_is_an_error(tmp_path, monkeypatch):
    fill(tmp_path, "a.pdf", "locked/b.pdf")
    scan = os.scandir

    def scandir(path):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scan(path)

    monkeypatch.setattr(os, "scandir", scandir)
    with pytest.raises(RemoteError, match='locked" cannot be opened: Permission denied'):
        watch(tmp_path).listing()


def test_the_data_folder_is_never_read(tmp_path, monkeypatch):
    fill(tmp_path, "a.pdf", "home/key", "home/files/b.pdf")
    (tmp_path / "key.txt").symlink_to(tmp_path / "home/key")
    monkeypatch.setenv("TALLYPORT_HOME", str(tmp_path / "home"))
    assert list(watch(tmp_path).fetch()) == ["a.pdf"]
    for inside in ("home", "home/files"):
        with pytest.raises(RemoteError, match="data folder"):
            watch(tmp_path / inside).listing()


def test_links_are_followed_only_within_the_folder(tmp_path):
    fill(tmp_path, "in/asia/a.pdf", "out/b.pdf")
    targets = {"latest": "asia/a.pdf", "again": "asia", "b": "../out/b.pdf", "c": "../out"}
    for name, target in (targets | {"loop": "loop", "broken": "nothing"}).items():
        (tmp_path / "in" / name).symlink_to(target)
    visitor = watch(tmp_path / "in")
    assert set(visitor.fetch()) == {"a.pdf", "latest"}
    assert len(visitor.errors) == 4
    assert sum("leads out" in error for error in visitor.errors) == 2


def test_names_that_cannot_be_shown_stay_apart(tmp_path):
    fill(tmp_path, os.fsdecode(b"\xe9.pdf"), os.fsdecode(b"\xe8.pdf"))
    visitor = watch(tmp_path)
    visitor.fetch()
    assert sorted(visitor.stamps) == ["\\udce8.pdf", "\\udce9.pdf"]


def test_limits(tmp_path, monkeypatch):
    fill(tmp_path, "a.pdf", "a longer one.pdf")
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 8)
    visitor = watch(tmp_path)
    assert list(visitor.fetch()) == ["a.pdf"]
    assert "larger than" in visitor.errors[0]
    monkeypatch.setattr(client, "MAX_FILES", 1)
    with pytest.raises(RemoteError, match="more than 1 files"):
        visitor.listing()
