from pathlib import Path

import pytest

from tallyport.adapters.pack_loader import find_pack
from tallyport.core.errors import UsageError
from tests.line import notices

HEAD = 'name = "mine"\nreads = "documents"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + "fields = [", "not valid TOML"),
        (HEAD, "fields: Field required"),
        (HEAD + 'fields.total.type = "float"', "fields.total.type: Input should be 'text'"),
        (HEAD + 'fields.total = {type = "text", needed = true}', "total.needed: unknown key"),
        (HEAD + 'fields.kind.type = "choice"', "fields.kind: .* list of choices"),
        (HEAD + 'fields.lines.type = "rows"', "fields.lines: .* table of fields"),
        (HEAD + 'phases = []\nfields.total.type = "text"', "phases: give at least one"),
    ],
)
def test_mistakes_in_a_pack_file_are_named(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)

    with pytest.raises(UsageError, match=message):
        find_pack(tmp_path / "mine.toml")


def test_an_edited_copy_of_an_installed_pack_keeps_its_rules(line, notice, tmp_path):
    original = Path(notices.__file__).with_name("pack.toml").read_text()
    copy = tmp_path / "copy.toml"
    copy.write_text(original.replace('"sale"', '"sale", "rare"'))
    path = notice("a.pdf", "Item: Lamp", "Price: 120?")
    line.call("run", path, "--pack", copy, "--partner", line.partner)
    copy.unlink()

    line.approve(line.held()[0]["id"], "--set", 'tags=["rare"]')

    assert line.export()[0]["data"]["tags"] == ["rare"]
    assert "rare" in line.call("export", *line.scope, "--format", "csv").out
