import os
import time

import pytest
from django.core.files.base import ContentFile

from tallyport.app.store.choice import chosen_storage
from tallyport.app.store.copies import LocalCopies
from tallyport.app.store.disk import DiskStorage
from tallyport.core.errors import UsageError
from tests.upkeep.office import names_under


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot flush a folder")
def test_a_blob_and_each_folder_above_it_are_flushed(site, tmp_path, monkeypatch):
    flushed = set()
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.add(os.fstat(descriptor).st_ino))
    DiskStorage(tmp_path / "blobs").save("a/b/c", ContentFile(b"x"))
    blob = tmp_path / "blobs/a/b/c"
    assert flushed == {path.stat().st_ino for path in (blob, *blob.parents[:4])}


def test_old_drafts_are_cleared_and_one_being_written_is_not(site, tmp_path):
    (tmp_path / "drafts").mkdir()
    for name, age in (("old.part", 3600), ("new.part", 0)):
        (tmp_path / "drafts" / name).touch()
        os.utime(tmp_path / "drafts" / name, (time.time() - age,) * 2)
    assert list(DiskStorage(tmp_path).walk()) == []
    assert names_under(tmp_path) == {"drafts/new.part"}


def test_the_cache_keeps_to_its_size_and_a_copy_in_use_outlives_it(tmp_path):
    copies, fetched = LocalCopies(tmp_path / "cache", most_bytes=250), []

    def held(name):
        return copies.held(name, lambda copy: (fetched.append(name), copy.write(b"x" * 100)))

    with held("a") as first:
        for name in "bcdd":
            for path in (tmp_path / "cache/kept").iterdir():
                os.utime(path, (path.stat().st_mtime - 5,) * 2)
            with held(name):
                pass
        assert len(first.read_bytes()) == 100
    assert len(names_under(tmp_path)) == 2
    with held("a"):
        assert fetched == list("abcda")


@pytest.mark.parametrize(
    "url", ["gs://bucket", "s3://", "s3://key:hush@bucket", "s3://bucket/../x"]
)
def test_a_wrong_address_is_refused_without_being_repeated(url, monkeypatch):
    monkeypatch.setenv("TALLYPORT_STORAGE_URL", url)
    with pytest.raises(UsageError, match="must look like") as refusal:
        chosen_storage()
    assert "hush" not in str(refusal.value)
