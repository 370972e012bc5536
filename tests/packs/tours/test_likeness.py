from datetime import date

import pytest

from tallyport.core.likeness import Likeness, Sent
from tests.packs.tours.flyers import PACK
from tests.packs.tours.issues import TODAY, on, tour

DEARER = {"price_from": "35800"}
SPRING = {"departures": [{"start": "2031-04-05"}]}
OUTCOMES = {Likeness.OTHER: "other", Likeness.DOUBTFUL: "ask"}


def outcomes(new, old, today=TODAY):
    """When sent apart, together, and in the other's place."""
    found = (PACK.likeness(new, old, sent=sent, today=today) for sent in Sent)
    return " ".join(OUTCOMES.get(one, "same") for one in found)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, "same same same"),
        (DEARER, "same ask same"),
        ({"title": "AUTUMN lN K0REA"}, "same same same"),
        ({"title": "AUTMN IN KOREA"}, "same same same"),
        ({"title": "AUTMN IN KOREA", **DEARER}, "same other same"),
        ({"title": "AUTUMN", "subtitle": "in Korea"}, "same same same"),
        ({"title": "IN KOREA"}, "ask other ask"),
        ({"title": None}, "ask ask ask"),
        ({"title": "AUTUMN IN KOREA 2"}, "other other other"),
        ({"title": "AUTUMN IN JAPAN", "countries": ["JP"]}, "other other other"),
        ({"subtitle": "Deluxe", **DEARER}, "ask other same"),
        ({"days": 6, "nights": 5}, "other other other"),
        ({"departure_airport": "Cebu"}, "other other other"),
        ({"departure_airport": None}, "same same same"),
        ({"departure_airport": None, **DEARER}, "ask ask same"),
        ({"airline": "Korean Air"}, "ask other same"),
        ({"hotels": ["Grand Palace"], **DEARER}, "ask ask same"),
        (SPRING, "other other same"),
        ({"departures": on("10-12", "10-26")}, "ask other same"),
        ({"departures": on("10-19", "11-02", "11-16")}, "same ask same"),
        ({"departures": []}, "ask ask same"),
    ],
)
def test_a_reissue_is_told_from_another_edition(changes, expected):
    new, old = tour(**changes), tour()
    assert outcomes(new, old) == expected
    if not expected.startswith("other"):
        assert set(PACK.identity_keys(new)) & set(PACK.identity_keys(old))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("BOHOL TOUR A", "BOHOL TOUR B"),
        ("PACKAGE 10", "PACKAGE 15"),
        ("NORTH ISLE", "SOUTH ISLE"),
        ("KOREA KR5A", "KOREA KR5C"),
    ],
)
def test_titles_that_differ_on_purpose_are_no_slips(one, other):
    assert outcomes(tour(title=one), tour(title=other)) == "other other other"


def test_two_seasons_that_meet_on_one_date_are_not_merged_unasked():
    autumn = tour(departures=on("10-05", "10-12", "10-19", "11-02"))
    winter = tour(departures=on("11-02", "11-30", "12-14", "12-21"))
    assert outcomes(winter, autumn).startswith("ask")


def test_another_route_at_another_price_is_not_merged_unasked():
    east, west = ([{"name": "Seoul"}, {"name": name}] for name in ("Sokcho", "Incheon"))
    assert outcomes(tour(places=east, **DEARER), tour(places=west)) == "ask ask same"


def test_a_tour_whose_dates_have_passed_carries_on_but_not_into_another_season():
    after = date(2030, 11, 10)
    assert outcomes(tour(departures=on("12-07")), tour(), after) == "same other same"
    assert outcomes(tour(**SPRING), tour(), after) == "other other same"


def test_undated_tours_go_by_their_travel_period():
    autumn, spring = (tour(departures=[], travel_period=p) for p in ("SEP-NOV 2030", "MAR 2031"))
    assert outcomes(autumn | {"price_from": 1}, autumn) == "same ask same"
    assert outcomes(spring, autumn) == "other other same"
