"""Each stage can be run again alone."""

import pytest

from tallyport.adapters.readers.pool import Readers
from tests.line.notices import NoticesPack

read_notice = NoticesPack.read


@pytest.fixture
def change_rules(monkeypatch):
    """Pass what the pack reads through a function, as a new release of it might."""

    def change(edit):
        def read(*arguments, **options):
            return edit(read_notice(*arguments, **options))

        monkeypatch.setattr(NoticesPack, "read", read)

    return change


def reproved(drafts):
    for draft in drafts:
        draft.proofs["item"] = ["a new reason"]
    return drafts


def doubled(drafts):
    for draft in drafts:
        draft.values["price"] *= 2
    return drafts


def test_every_stage_is_safe_twice_and_reads_nothing_again(line, notice, monkeypatch):
    lines = ("Item: Lamp", "Price: 120", "Checked: twice", "Item: Desk", "Price: 90?")
    file = line.run(notice("a.pdf", *lines)).files["a.pdf"]["id"]
    before = line.explain(file)["versions"]
    assert before[0]["data"]["note"] == "Checked: twice"
    monkeypatch.delattr(Readers, "read")
    monkeypatch.delattr(Readers, "reread")

    for stage in ("extract", "normalize", "validate", "publish") * 2:
        result = line.call(stage, file)
        assert (result.status, result.out) == (0, f"{file}\tneeds_review\ta.pdf\n")

    assert line.explain(file)["versions"] == before


def test_stages_run_alone_one_after_another(line, notice, change_rules):
    line.run(notice("a.pdf", "Item: Lamp", "Price: 120"))
    (before,) = line.export()
    change_rules(doubled)

    for stage, state, price in (
        ("normalize", "normalized", "120"),
        ("validate", "validated", "120"),
        ("publish", "published", "240"),
    ):
        assert line.call(stage, *line.scope, "--alone", "--json").states == {"a.pdf": state}
        assert line.prices() == {"Lamp": price}

    assert [row["id"] for row in line.export("--all")] == [before["id"]]


def test_decisions_outlive_a_change_of_rules(line, notice, change_rules):
    line.run(notice("a.pdf", *(t for item in "ABC" for t in (f"Item: {item}", "Price: 10?"))))
    approved, corrected, rejected = (row["id"] for row in line.held())
    line.approve(approved)
    line.approve(corrected, "--set", "price=15")
    line.call("review", "reject", rejected)

    change_rules(reproved)
    line.call("normalize", *line.scope)
    assert (line.held(), line.prices()) == ([], {"A": "10", "B": "15"})
    assert line.call("review", "show", approved, "--json").json["proofs"]["item"] == [
        "a new reason"
    ]

    change_rules(doubled)
    line.call("normalize", *line.scope)
    assert [(row["id"], row["data"]["price"]) for row in line.held()] == [
        (approved, "20"),
        (corrected, "15"),
        (rejected, "20"),
    ]
    assert line.prices() == {"A": "10", "B": "15"}


def test_a_new_pack_version_normalizes_files_sent_again(line, notice, change_rules, monkeypatch):
    path = notice("a.pdf", "Item: Lamp", "Price: 120", "Item: Desk", "Price: 90")
    lamp, desk = (record["id"] for record in line.run(path).files["a.pdf"]["records"])
    change_rules(lambda drafts: drafts[1:])
    monkeypatch.setattr(NoticesPack, "version", 2)

    assert line.run(path).states == {"a.pdf": "published"}

    assert [row["id"] for row in line.export("--all")] == [desk]
    assert line.explain(lamp)["versions"][0]["state"] == "withdrawn"
    assert line.run(path).states == {"a.pdf": "duplicate"}


def test_new_checks_hold_a_new_version_while_the_old_stays_up(line, notice, monkeypatch):
    line.run(notice("a.pdf", "Item: Lamp", "Price: 120"))
    monkeypatch.setattr(NoticesPack, "derive", lambda self, values: {**values, "saving": -1})

    assert line.call("validate", *line.scope, "--json").states == {"a.pdf": "needs_review"}

    assert line.export()[0]["data"]["saving"] is None
    assert [row["state"] for row in line.export("--all")] == ["needs_review"]


def test_publish_expires_what_is_now_past(line, notice, monkeypatch):
    line.run(notice("a.pdf", "Item: Lamp", "Price: 120"))
    monkeypatch.setattr(NoticesPack, "is_expired", lambda self, values, today: True)

    line.call("publish", *line.scope)

    assert (line.export(), line.export("--all")[0]["state"]) == ([], "expired")
