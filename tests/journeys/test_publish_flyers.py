"""The bundled flyers, read for real, against what was drawn on them."""

import json
from importlib.resources import files

import pytest

from tests.line.drivers import Separate

SAMPLES = files("tallyport.packs.tours") / "samples"
LABELS = json.loads((SAMPLES / "labels.json").read_text("utf-8"))
SCOPE = ("--pack", "tours", "--partner", "sampleway")


def run(agency):
    return agency.call("run", SAMPLES / "flyers", *SCOPE, "--country", "PH", "--json")


@pytest.fixture(scope="module")
def agency(tmp_path_factory, notices_site):
    driver = Separate(tmp_path_factory.mktemp("agency") / "home", notices_site)
    driver.first_run = run(driver)
    driver.records = driver.call("export", *SCOPE, "--all").lines
    return driver


def test_each_flyer_ends_in_its_state_for_its_reason(agency):
    outcomes = {
        name: (file["state"], [problem["code"] for problem in file["problems"]])
        for name, file in agency.first_run.files.items()
    }
    assert outcomes == {
        name: (label["state"], [label["problem"]] if label["problem"] else [])
        for name, label in LABELS.items()
    }


@pytest.mark.parametrize("name", [name for name in LABELS if LABELS[name]["tours"]])
def test_the_records_say_what_was_drawn(agency, name):
    records = [record["data"] for record in agency.records if record["file"] == name]
    for data, drawn in zip(records, LABELS[name]["tours"], strict=True):
        assert data["title"].casefold() == drawn["title"].casefold()
        for field in ("days", "nights", "price_from", "currency", "countries", "inclusions"):
            assert data[field] == drawn[field], field
        assert data["exclusions"] == drawn["exclusions"]
        assert [row["day"] for row in data["itinerary"]] == [x["day"] for x in drawn["itinerary"]]
        keys = ("start", "end", "price", "sold_out")
        assert [{key: row[key] for key in keys} for row in data["departures"]] == drawn[
            "departures"
        ]


def test_a_second_run_changes_nothing(agency):
    before = agency.call("export", *SCOPE, "--all").lines
    assert set(run(agency).states.values()) == {"duplicate"}
    assert agency.call("export", *SCOPE, "--all").lines == before


def test_a_person_settles_the_rival_price_and_the_dates_follow(agency):
    (held,) = [record for record in agency.records if record["file"] == "swiss-alps-by-rail.pdf"]
    assert agency.call("review", "approve", held["id"], "--set", "price_from=2988").status == 0
    (record,) = [row for row in agency.call("export", *SCOPE).lines if row["id"] == held["id"]]
    prices = [row["price"] for row in record["data"]["departures"]]
    assert prices == ["2988", "2988", "3088", "3088", "3188", "2988"]
