"""A data folder that the first release wrote, from invented files, and was killed in.

Never write `first-schema.tar.xz` again with newer code: it stands for users' folders.
"""

import json
import tarfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.thorough


@pytest.fixture
def old(install):
    installation = install()
    with tarfile.open(Path(__file__).with_name("first-schema.tar.xz")) as folder:
        folder.extractall(installation.home, filter="data")
    installation.now = "2027-01-05T09:00:00+00:00"
    return installation


def test_everything_is_there_and_the_work_goes_on(old):
    rows, (verified, tours, figures), can_sign_in = old.inside(
        "in_turn",
        ["everything"],
        [
            "commands",
            ["verify", "--json"],
            ["export", "--pack", "tours"],
            ["indicators", "--partner", "exemplar", "--json"],
        ],
        ["signs_in", "ana", "another invented one"],
    )
    assert {file["name"]: file["state"] for file in rows["File"]} == {
        "kyoto.pdf": "published",
        "cusco.pdf": "needs_review",
        "peru-magico.jpg": "published",
        "extrato-2026-10.csv": "published",
        "extrato-2026-11.csv": "published",
        "lima.pdf": "extracted",
    }
    assert (verified["checked"]["tables"], can_sign_in) == (2, True)
    assert rows["Source"][0]["credentials"] == {"password": "an invented password"}
    assert figures["outstanding_balance"] == "13464408.71"
    assert prices_in(tours) == {"r_1": "1250", "r_3": "1290"}

    *_, tours, _ = old.inside(
        "commands",
        ["nightly"],
        ["review", "approve", "r_2", "--set=price_from=1450", "--set=currency=USD"],
        ["extract", "f_1"],
        ["nightly"],
        ["export", "--pack", "tours"],
        ["verify"],
    )
    assert prices_in(tours) == {"r_1": "1250", "r_3": "1290", "r_2": "1450", "r_4": "899"}


def test_an_archive_that_no_row_names_is_kept_until_its_partner_is_erased(old):
    old.ok("verify", "--remove-orphans")
    originals = {name for name in old.blobs() if name.startswith("originals/")}
    assert len(originals) == 7
    old.ok("erase", "sampleway", "--confirm", "sampleway")
    assert len(originals & old.blobs()) == 2
    assert old.holding("kyoto") == []


def prices_in(export):
    rows = map(json.loads, export.splitlines())
    return {row["id"]: row["data"]["price_from"] for row in rows}
