import pytest

from tests.line.drivers import finish
from tests.upkeep.office import MARKER, STAYER, flyer, tape, zipped

pytestmark = pytest.mark.thorough
NAMES = ["sql", "SELECT name FROM store_file ORDER BY name"]
CALLS = ["sql", "SELECT subject FROM store_modelcall ORDER BY id"]


def test_only_what_is_old_and_out_of_use_goes(install, tmp_path):
    def tours(name, *facts):
        return ["send", STAYER, "tours", flyer(tmp_path / f"{name}.pdf", *facts)]

    past = flyer(tmp_path / f"{MARKER}.pdf", f"{MARKER.title()} Island Escape", "777", "April 2-6")
    office = install()
    office.inside(
        "in_turn",
        ["send", STAYER, "tours", zipped(tmp_path / "past.zip", past)],
        tours("replaced", "Kyoto in Autumn", "1,299"),
        tours("published", "Kyoto in Autumn", "1,199"),
        tours("held", "Cusco Trails", None, "December 3-7"),
        tours("corrected", "Lima by the Sea", "899", "November 2-6"),
        ["command", "review", "approve", "r_4", "--set", "airline=Sky"],
        tours("reissued", "Lima by the Sea", "879", "November 2-6"),
        ["send", STAYER, "receivables", tape(tmp_path / "first.csv", paid=1)],
        ["send", STAYER, "receivables", tape(tmp_path / "resent.csv", paid=2)],
        ["log_calls", "f_1", "f_3", "r_2"],
        ["command", "nightly"],
    )
    office.now = "2041-04-20T09:00:00+00:00"
    shown = ["commands", ["export", "--pack", "tours"], ["export", "--pack", "receivables"]]
    _, all_of_them, published = office.inside("in_turn", ["command", "nightly"], NAMES, shown)
    assert len(all_of_them) == 8

    # The first tour expired only in April, so it is not as old as its file.
    office.now = "2041-05-01T09:00:00+00:00"
    applying = ["commands", ["retention", "30"], ["nightly"], ["verify"]]
    _, names, calls = office.inside("in_turn", applying, NAMES, CALLS)
    assert [one for one in all_of_them if one not in names] == [["first.csv"], ["replaced.pdf"]]
    assert calls == [["f_1"], ["f_3"]]

    office.now = "2041-06-01T09:00:00+00:00"
    place = "tallyport.app.store.disk:DiskStorage.delete"
    assert finish(office.begin("interrupt", place, "kill", "", "nightly")).status < 0
    assert office.holding(MARKER)
    night = ["commands", ["nightly"], ["verify", "--json"]]
    (_, verified), names, now = office.inside("in_turn", night, NAMES, shown)
    kept = ["corrected.pdf", "held.pdf", "published.pdf", "reissued.pdf", "resent.csv"]
    assert [name for (name,) in names] == kept
    assert (now, verified["checked"]["spare"]) == (published, 0)
    assert office.holding(MARKER) == []
    assert len([name for name in office.blobs() if name.startswith("originals/")]) == len(kept)


def test_a_file_that_its_source_still_lists_stays(install, tmp_path):
    inbox, office = tmp_path / "inbox", install()
    flyer(inbox / "past.pdf", "Kyoto in Autumn", "777", "January 2-6")
    source = ["source", "add", "folder", "--partner", STAYER, "--pack", "tours"]
    settings = [f"--set=path={inbox}", "--set=settle_seconds=0"]
    office.inside("commands", source + settings, ["nightly"], ["retention", "1"])
    office.now = "2041-06-01T09:00:00+00:00"
    applying = ["command", "retention", "--apply"]
    gone = ["sql", "UPDATE store_sourceitem SET state = 'gone'"]
    said = office.inside("in_turn", applying, NAMES, gone, applying, NAMES)
    assert (said[1], said[4]) == ([["past.pdf"]], [])
