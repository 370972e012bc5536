"""What people read."""

import json
import subprocess
import sys
from importlib.metadata import version

import pytest

HEAVY = {"django", "dbos", "pydantic", "rich", "numpy", "polars", "structlog"}


def test_help_imports_nothing_heavy():
    code = "import sys, tallyport.cli.main as m; m.build_parser(); print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout

    assert "argparse" in imported.split()
    assert HEAVY.isdisjoint(imported.split())


def test_it_names_its_release_and_with_no_command_lists_them(capsys):
    from tallyport.cli.main import main

    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out.startswith(f"tallyport {version('tallyport')}")
    assert main([]) == 2
    assert "take files or folders" in capsys.readouterr().err


def test_a_held_file_is_shown_listed_and_explained(line, notice):
    path = notice("desk.pdf", "Item: Desk", "Price: 90?")
    table = line.call("run", path, *line.scope).out
    (held,) = line.held()
    file = line.explain(held["file_id"])

    assert [(event["actor"], event["state"]) for event in file["events"][1:]] == [
        ("extract", "extracted"),
        ("normalize", "normalized"),
        ("validate", "needs_review"),
    ]
    assert line.explain(file["delivery"])["phase"] == "review"
    assert "1 file: 1 needs review." in table
    for arguments in (
        ("review", "list", *line.scope),
        ("review", "show", held["id"]),
        ("review", "show", file["id"]),
        ("explain", file["id"]),
        ("explain", held["id"]),
        ("explain", file["delivery"]),
    ):
        shown = line.call(*arguments).out
        assert "90? is unproven." in shown
        assert "desk.pdf" in shown
    story = line.call("explain", file["id"]).out
    for text in ("extract", "labelled", "it has a label", 'page 1: "Price: 90?"'):
        assert text in story
    assert "Item: Desk" in line.call("reading", file["id"]).out
    log = map(json.loads, (line.home / "logs" / "tallyport.jsonl").read_text().splitlines())
    assert ("hold", file["id"]) in [(entry["event"], entry.get("subject")) for entry in log]


@pytest.mark.chooses_its_database
def test_places_are_resolved_line_by_line_without_a_home(homeless):
    questions = b'{"name": "Seoul", "context": []}\n\n{"name": "Free Time"}\nnot json\n'

    result = homeless.call("places", "resolve", stdin=questions)

    assert [(line["name"], line["country"]) for line in result.lines] == [
        ("Seoul", "KR"),
        ("Free Time", None),
    ]
    assert result.lines[0].keys() >= {"name", "place", "country", "region", "lat", "lon"}
    assert (result.status, "Line 4" in result.err) == (2, True)
    assert not homeless.home.exists()


def test_a_table_too_wide_for_the_terminal_gets_a_line_for_each_column(homeless, tmp_path):
    sheet = tmp_path / "wide.csv"
    header = ",".join(f"Amount {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    sheet.write_text("\n".join([header, *(",".join([f"{n}1234.56"] * 26) for n in (1, 4, 9, 7))]))

    lines = [line.split() for line in homeless.call("table", str(sheet)).out.splitlines()]

    assert ["Amount", "Z", "number", "11234.56", "41234.56", "91234.56"] in lines
