"""What other systems do differently, acted out on this one."""

import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.files.base import ContentFile

from tallyport.adapters.sources.folder.client import FolderClient
from tallyport.adapters.sources.folder.settings import FolderSettings


def test_a_blob_that_is_open_elsewhere_can_be_saved_again(site, tmp_path, monkeypatch):
    from tallyport.app.store.disk import DiskStorage

    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    storage = DiskStorage(tmp_path)
    storage.save("rows/one", ContentFile(b"rows"))
    monkeypatch.setattr(Path, "replace", refuse)
    storage.save("rows/one", ContentFile(b"rows"))
    with pytest.raises(PermissionError):
        storage.save("rows/two", ContentFile(b"rows"))
    assert [path.name for path in tmp_path.glob("*/*")] == ["one"]


def test_a_file_is_fetched_though_it_reports_another_ctime_when_open(tmp_path, monkeypatch):
    def fstat(descriptor, real=os.fstat):
        facts = real(descriptor)
        known = {name: getattr(facts, name) for name in dir(facts) if name.startswith("st_")}
        return SimpleNamespace(**known | {"st_ctime_ns": 1})

    (tmp_path / "a.csv").write_bytes(b"a,b")
    client = FolderClient(FolderSettings(path=str(tmp_path), settle_seconds=0))
    monkeypatch.setattr(os, "fstat", fstat)
    assert [got.name for got in client.download(client.listing()[0], stamp="")] == ["a.csv"]


@pytest.mark.thorough
@pytest.mark.chooses_its_database
def test_a_run_in_an_oddly_named_home_needs_no_locale_and_no_forbidden_name(homeless, notice):
    home = homeless.home / "ação %41 #1 ?"
    homeless.env |= {"TALLYPORT_HOME": str(home), "DATABASE_URL": ""}
    homeless.env |= {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "always::EncodingWarning"}
    done = homeless.run(notice("lamp: 1.pdf", "Item: Lamp", "Price: 12"))
    assert done.states == {"lamp: 1.pdf": "published"}
    assert list(homeless.home.iterdir()) == [home]
    assert [path for path in home.rglob("*") if set(path.name) & set('<>:"|?*\\')] == []
    said = done.err + (home / "logs/tallyport.jsonl").read_text("utf-8")
    assert [line for line in said.splitlines() if "Encoding" in line and "/src/" in line] == []
