from datetime import date

import pytest

from tallyport.core.corrections import Correction
from tallyport.core.draft import Draft
from tallyport.core.settings import settings_from
from tallyport.core.verdict import judge
from tests.packs.tours.flyers import PACK
from tests.packs.tours.issues import TODAY, on, tour

FIRST, REST = on("10-05"), on("10-19", "11-02")
BAGGAGE = ["International flight", "25kg baggage", "Hotel with breakfast"]
NOISY = ["Internatonal Fight", "2Okg baggage", "Hotel with", "breakfast"]


def found(new, old=None, today=TODAY):
    return {one.kind: one.details for one in PACK.differences(old or tour(), new, today=today)}


@pytest.mark.parametrize(
    ("changes", "kinds"),
    [
        ({"inclusions": NOISY, "subtitle": "New"}, ""),
        ({"inclusions": [], "price_basis": "per_person"}, ""),
        ({"price_from": "35800"}, "price_up"),
        ({"price_from": "600", "currency": "USD"}, "price_restated"),
        ({"price_from": "69600", "price_basis": "for_two"}, "price_restated"),
        ({"departures": on("10-19", "11-02", "11-16")}, "dates_added dates_removed"),
        ({"departures": on("10-05", sold_out=True, surcharge="900") + REST}, "sold_out"),
        (
            {"inclusions": [*BAGGAGE[:1], "20kg baggage", "Hotel without breakfast"]},
            "inclusions_changed",
        ),
    ],
)
def test_changes_are_typed(changes, kinds):
    assert sorted(found(tour(**changes))) == kinds.split()


def test_details_say_what_moved():
    dearer = tour(departures=on("10-05", surcharge="2000") + REST, inclusions=BAGGAGE)
    assert found(dearer) == {
        "price_up": {
            "before": "34800",
            "after": "36800",
            "currency": "PHP",
            "dates": ["2030-10-05"],
            "is_headline": False,
        },
        "inclusions_changed": {"added": ["25kg baggage"], "removed": ["20kg baggage"]},
    }
    full = tour(departures=on("10-05", sold_out=True) + REST)
    assert found(tour(), full) == {"reopened": {"dates": ["2030-10-05"]}}


def test_a_cheap_date_that_has_passed_is_neither_removed_nor_a_rise():
    old = tour(departures=FIRST + on("10-19", "11-02", surcharge="2000"))
    assert found(tour(price_from="36800", departures=REST), old, date(2030, 10, 6)) == {}


@pytest.mark.parametrize(
    ("changes", "own", "held_for"),
    [
        ({"price_from": "45240"}, {}, []),
        ({"price_from": "84800"}, {}, [("price_jump", "price_from")]),
        ({"price_from": "3480"}, {}, [("price_jump", "price_from")]),
        ({"price_from": "36800"}, {"price_jump_percent": "5"}, [("price_jump", "price_from")]),
        ({"departures": on("10-05", price="94800") + REST}, {}, [("price_jump", "departures")]),
        ({"currency": "USD"}, {}, [("price_restated", "currency")]),
        ({"price_basis": "for_two"}, {}, [("price_restated", "price_basis")]),
    ],
)
def test_an_implausible_price_is_doubted(changes, own, held_for):
    settings = settings_from(PACK.schema.settings, own)
    problems = PACK.check_reissue(tour(), tour(**changes), settings=settings, today=TODAY)
    assert [(problem.code, problem.field) for problem in problems] == held_for


def reissued(edits, changes):
    """The tour as a person edited it, and then as another file has it."""
    source, edited = tour(), tour(**edits)
    corrections = [Correction(f, edited[f], source[f], "ana", False, source) for f in edits]
    verdict = judge(Draft(tour(**changes)), pack=PACK, corrections=corrections)
    return PACK.schema.dump(verdict.draft.values), [problem.code for problem in verdict.problems]


@pytest.mark.parametrize(
    ("edited", "read", "starts", "is_asked"),
    [
        (on("10-06") + REST, FIRST + REST + on("11-16"), "10-06 10-19 11-02 11-16", False),
        (on("10-06") + REST, on("10-06", "10-19"), "10-06 10-19", False),
        (on("10-06") + REST, on("10-08") + REST, "10-08 10-19 11-02", True),
        (REST, FIRST + REST + on("11-16"), "10-19 11-02 11-16", False),
        (on("09-28") + FIRST + REST, FIRST + on("10-19"), "09-28 10-05 10-19", False),
        (on("09-28") + FIRST + REST, on("12-07"), "12-07", True),
        (on("10-05", sold_out=True) + REST, REST, "10-19 11-02", False),
    ],
)
def test_edits_to_dates_are_carried_over_one_by_one(edited, read, starts, is_asked):
    data, codes = reissued({"departures": edited}, {"departures": read})
    assert [row["start"][5:] for row in data["departures"]] == starts.split()
    assert codes == ["source_changed"] * is_asked


def test_a_dates_own_price_stands_until_the_file_prices_that_date_anew():
    own = {"departures": on("10-05", price="39000") + REST}
    data, codes = reissued(own, {"departures": FIRST + REST + on("11-16")})
    assert (data["departures"][0]["price"], codes) == ("39000", [])
    data, codes = reissued(own, {"price_from": "35800", "departures": FIRST + on("10-19")})
    assert (data["departures"][0]["price"], codes) == ("35800", ["source_changed"])


def test_a_corrected_inclusion_outlives_the_addition_of_another():
    mended = ["International flights", "20kg baggage", "Hotel with breakfast"]
    data, codes = reissued({"inclusions": mended}, {"inclusions": [*tour()["inclusions"], "Visa"]})
    assert (data["inclusions"], codes) == ([*mended, "Visa"], [])
