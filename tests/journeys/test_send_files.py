"""A partner sends files, and sends them again."""

import os
import zipfile

import pytest

from tallyport.adapters.readers.pool import Readers

pytestmark = pytest.mark.thorough


def test_a_folder_is_published_held_or_set_aside(line, notice):
    folder = notice("lamp.pdf", "Item: Lamp", "Price: 120").parent
    notice("deep/er/two.pdf", "Item: Desk", "Price: 90?", "Item: Rug", "Price: 15")
    notice("letter.pdf", "Dear partner, we have moved to a new office.")
    notice("past.pdf", "Item: Fan", "Price: 30", "Until: 2001-01-01")
    for litter in (".DS_Store", "Thumbs.db", "~$draft.docx"):
        (folder / litter).write_bytes(b"litter")

    result = line.run(folder)

    assert (result.status, result.err, result.json["model_calls"]) == (0, "", 0)
    assert result.states == {
        "lamp.pdf": "published",
        "letter.pdf": "no_records",
        "past.pdf": "published",
        "two.pdf": "needs_review",
    }
    assert [problem["code"] for problem in result.files["two.pdf"]["problems"]] == ["unproven"]
    assert line.prices() == {"Lamp": "120", "Rug": "15"}
    assert [(row["data"]["item"], row["state"]) for row in line.export("--all")] == [
        ("Lamp", "published"),
        ("Fan", "expired"),
        ("Desk", "needs_review"),
        ("Rug", "published"),
    ]
    (place,) = line.export("--all")[0]["evidence"]["price"]
    assert place.keys() == {"file", "page", "box", "text"}
    assert (place["page"], place["text"]) == (1, "Price: 120")


def test_a_second_run_reads_nothing_and_changes_nothing(line, notice, monkeypatch):
    folder = notice("1-old.pdf", "Item: Lamp", "Price: 120").parent
    notice("2-new.pdf", "Item: Lamp", "Price: 130")
    notice("3-held.pdf", "Item: Desk", "Price: 90?")
    notice("4-copy.pdf", "Item: Desk", "Price: 90?")
    first = line.run(folder)
    delivery = first.files["1-old.pdf"]["delivery"]
    before = line.export("--all"), line.explain(delivery)
    assert first.states["4-copy.pdf"] == "duplicate"
    assert line.prices() == {"Lamp": "130"}
    monkeypatch.delattr(Readers, "_running")

    second = line.run(folder)

    assert (second.status, set(second.states.values())) == (0, {"duplicate"})
    assert {file["delivery"] for file in second.files.values()} == {delivery}
    assert (line.export("--all"), line.explain(delivery)) == before


def test_sending_a_then_b_then_a_restores_a(line, notice):
    a = notice("a.pdf", "Item: Lamp", "Price: 120")
    b = notice("b.pdf", "Item: Lamp", "Price: 130")
    seen = []
    for path in (a, b, a):
        assert line.run(path).states == {path.name: "published"}
        (row,) = line.export()
        seen.append((row["id"], row["data"]["price"]))

    assert [price for _, price in seen] == ["120", "130", "120"]
    assert len({record for record, _ in seen}) == 1
    assert line.run(a).states == {"a.pdf": "duplicate"}


def test_another_as_of_date_is_no_duplicate(line, notice):
    path = notice("a.pdf", "Item: Lamp", "Price: 120")
    line.run(path, "--as-of", "2026-09-30")

    assert line.run(path, "--as-of", "2026-09-30").states == {"a.pdf": "duplicate"}
    assert line.run(path, "--as-of", "2026-10-31").states == {"a.pdf": "published"}


def test_records_of_one_document_never_share_an_id(line, notice, monkeypatch):
    monkeypatch.setattr("tests.line.notices.NoticesPack.is_same_record", lambda *_: True)
    line.run(notice("a.pdf", "Item: Lamp", "Price: 120"))
    line.run(notice("b.pdf", "Item: Desk", "Price: 90", "Item: Rug", "Price: 15"))

    assert line.prices() == {"Desk": "90", "Rug": "15"}


def test_members_of_a_zip_are_files_of_their_own(line, notice, tmp_path):
    archive = tmp_path / "october.zip"
    with zipfile.ZipFile(archive, "w") as content:
        content.write(notice("lamp.pdf", "Item: Lamp", "Price: 120"), "home/lamp.pdf")
        content.writestr("empty.pdf", b"")

    result = line.run(archive)

    assert result.states == {"lamp.pdf": "published", "empty.pdf": "refused"}
    origin = line.explain(result.files["lamp.pdf"]["id"])["origin"]
    assert origin == f"{os.fspath(archive)}/lamp.pdf"
    assert line.run(archive).states == {"lamp.pdf": "duplicate", "empty.pdf": "refused"}
