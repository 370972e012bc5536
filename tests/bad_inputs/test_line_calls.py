"""Wrong calls and bad files get a message and a status, never a traceback."""

import os
from pathlib import Path

import pytest

from tests.line.drivers import finish

RUN = ("run", __file__, "--pack", "notices", "--partner", "acme")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("run", "nowhere.pdf", *RUN[2:]), "no file or folder at nowhere.pdf"),
        ((*RUN, "--pack", "boats"), 'no pack "boats"'),
        ((*RUN, "--pack", "boats.toml"), "boats.toml cannot be read"),
        ((*RUN, "--partner", "a/b"), "cannot name a partner"),
        ((*RUN, "--country", "XX"), "is not a country"),
        ((*RUN, "--as-of", "2026-02-30"), "is not a date"),
        (("run", __file__), "--pack"),
        (("explain", "twelve"), "is not an id"),
        (("explain", "f_" + "9" * 30), "is not an id"),
        (("review", "approve", "r_999999"), "no record r_999999"),
        (("normalize",), "either by id"),
        (("validate", "--partner", "nobody"), 'no partner "nobody"'),
        (("export", "--pack", "notices", "-o", "no/such/folder.csv"), "cannot be written"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(line, arguments, message):
    result = line.call(*arguments)

    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_refused_files_are_kept_and_stay_refused(line, notice):
    folder = notice("good.pdf", "Item: Lamp", "Price: 120").parent
    cut = (folder / "good.pdf").read_bytes()[:300]
    bad = {"cut.pdf": cut, "empty.pdf": b"", "empty.png": b"", "cut.zip": b"PK\x03\x04 cut"}
    for name, content in bad.items():
        (folder / name).write_bytes(content)

    first, second = line.run(folder), line.run(folder)

    assert (first.status, second.status) == (1, 1)
    assert first.states == {"good.pdf": "published", **dict.fromkeys(bad, "refused")}
    for name, content in bad.items():
        assert second.files[name] == first.files[name]
        assert Path(line.explain(first.files[name]["id"])["original"]).read_bytes() == content
    assert line.call("retry", first.files["cut.zip"]["id"]).status == 1
    assert line.call("reading", first.files["cut.pdf"]["id"]).status == 1


@pytest.mark.skipif(os.name != "posix", reason="needs links and any byte in a name")
def test_odd_entries_in_a_folder_are_reported_or_passed_over(line, notice):
    folder = notice("\x1b[31m[red]a.pdf", "Item: [/b]Lamp", "Price: 120").parent
    (folder / "loop").symlink_to(folder)
    (folder / "gone.pdf").symlink_to(folder / "nothing")
    os.mkfifo(folder / "pipe")

    result = line.call("run", folder, *line.scope)

    assert result.status == 1
    assert "\x1b" not in result.out
    for text in ("[red]a.pdf", "[/b]Lamp", "cannot be opened", "2 files"):
        assert text in result.out


def test_an_empty_folder_is_no_error(line, tmp_path):
    result = line.run(tmp_path)

    assert (result.status, result.json["files"]) == (0, [])


@pytest.mark.chooses_its_database
def test_an_unusable_home_or_database_is_a_wrong_call(homeless):
    homeless.home.write_text("a file where the folder should be")
    result = homeless.call("review", "list")
    assert (result.status, "TALLYPORT_HOME" in result.err) == (2, True)

    homeless.home.unlink()
    homeless.home.mkdir()
    (homeless.home / "tallyport.sqlite3").write_text("no database " * 100)
    result = homeless.call("review", "list")
    assert (result.status, "database cannot be used" in result.err) == (2, True)


@pytest.mark.parametrize("command", [("review", "list"), ("export", *RUN[2:4], "--format", "csv")])
def test_a_closed_pipe_ends_the_command_quietly(separate, command):
    process = separate.start(*command)
    process.stdout.close()

    result = finish(process)

    assert (result.status, result.err) == (0, "")
