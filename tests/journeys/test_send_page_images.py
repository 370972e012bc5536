"""One notice comes as a picture of its front and a picture of its back."""

import pytest

from tests.line.files import write_picture


@pytest.fixture
def front(tmp_path):
    return lambda name, item: write_picture(
        tmp_path / name, f"Item: {item}", "Price: 300", "Side: front"
    )


@pytest.fixture
def back(tmp_path):
    return lambda name, item: write_picture(
        tmp_path / name, f"Item: {item}", "Note: soft", "Side: back"
    )


def test_pages_become_one_record_whenever_they_come(line, front, back, monkeypatch):
    result = line.run(front("bed.png", "Bed"), back("a.png", "Sofa"), front("z.png", "Sofa"))

    assert result.states == {"bed.png": "needs_review", "a.png": "published", "z.png": "published"}
    (sofa,) = line.export()
    assert (sofa["file"], sofa["files"]) == ("z.png", ["z.png", "a.png"])
    assert (sofa["data"]["price"], sofa["data"]["note"]) == ("300", "soft")
    assert len(line.explain(sofa["id"])["versions"]) == 1
    (bed,) = line.held()
    assert bed["problems"][0]["code"] == "lone_front"

    assert line.run(back("later.png", "Bed")).states == {"later.png": "published"}

    rows = line.export("--all")
    assert [(row["id"], row["files"], row["state"]) for row in rows] == [
        (bed["id"], ["bed.png", "later.png"], "published"),
        (sofa["id"], ["z.png", "a.png"], "published"),
    ]
    assert line.call("normalize", result.files["a.png"]["id"]).status == 0
    assert line.export("--all") == rows
    monkeypatch.setattr("tests.line.notices.NoticesPack.version", 2)
    again = line.run(front("bed.png", "Bed"), back("later.png", "Bed"))
    assert (set(again.states.values()), line.export("--all")) == ({"published"}, rows)


def test_a_bad_file_does_not_keep_a_page_waiting(line, front, tmp_path):
    (tmp_path / "broken.png").write_bytes(b"\x89PNG\r\n\x1a\n cut off")

    result = line.run(front("bed.png", "Bed"), tmp_path / "broken.png")

    assert result.states == {"bed.png": "published", "broken.png": "refused"}
