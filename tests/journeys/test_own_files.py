"""The manual's own text is run: the tutorial's commands, and the README's example."""

import re
import shlex
import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.line.drivers import ROOT


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def _one_reading_process(readers, monkeypatch):
    monkeypatch.setattr("tallyport.cli.commands.packs.Readers", lambda: nullcontext(readers))


def test_the_tutorial(analyst, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "trial"))
    excerpt, commented = blocks("docs/your-own-files.md", "toml")
    said, held = {}, ""
    for command in "".join(blocks("docs/your-own-files.md", "sh")).splitlines():
        if "pack check" in command:
            draft = Path("prices.toml").read_text()
            assert excerpt in draft
            Path("prices.toml").write_text(draft.replace(commented, commented.lstrip("# ")))
        own = command.replace("sampleworth", analyst.partner).replace("f_3", held)
        result = analyst.call(*shlex.split(own)[1:])
        assert result.status == 0, result.err
        said[" ".join(command.split()[1:3]).replace("--pack", "").strip()] = result
        held = next(iter(re.findall(r"(f_\d+) +january", result.out)), held)

    for run in ("price-list/october.xlsx", "price-list/november.pdf"):
        assert "1 published" in said[f"run {run}"].out
    kinds = re.findall("Added|Removed|Repriced", said["changes"].out)
    assert kinds == ["Added", "Removed", "Repriced", "Repriced"]
    assert "price_jump" in said["review show"].out
    assert "rejected" in said["review reject"].out
    assert "no records" not in said["review reject"].out
    by_name = analyst.call("export", "--pack", "prices", "--partner", analyst.partner)
    assert len(by_name.lines) == 20
    assert Path("prices.xlsx").stat().st_size
    analyst.use("prices.toml")
    assert {row["file"] for row in analyst.export()} == {"november.pdf"}
    invoices = [row["data"] for row in said["export"].lines]
    assert [(one["total"], len(one["items"])) for one in invoices] == [("130.20", 3), ("115.56", 2)]


def test_the_example_in_the_readme(monkeypatch, capsys):
    (example,) = blocks("README.md", "python")
    monkeypatch.chdir(ROOT)

    exec(example, {})

    printed = capsys.readouterr().out.splitlines()
    assert len(example.splitlines()) == 10
    assert len(printed) == 20
    assert (printed[0], printed[-1]) == (
        "FX-1010 14.95 EUR on page 1",
        "SF-4310 19.45 EUR on page 2",
    )
