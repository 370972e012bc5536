import pytest

from tests.packs.tours.flyers import flyer, read

SINGLE_DATE = "TRAVEL DATES\nOCT 05"


@pytest.mark.parametrize(
    ("printed", "days", "nights"),
    [
        ("5DAYS/4NIGHTS", 5, 4),
        ("4 Nights & 5 Days", 5, 4),
        ("4D2N", 4, 2),
        ("12D/09N", 12, 9),
        ("3N/4D", 4, 3),
        ("7 días y 6 noches", 7, 6),
        ("9 HARI", 9, None),
        ("5H4M", 5, 4),
    ],
)
def test_a_duration_is_read_as_people_print_it(printed, days, nights):
    tour = read(flyer(duration=printed, dates=SINGLE_DATE))
    assert (tour.data["days"], tour.data["nights"], tour.codes) == (days, nights, set())


def test_a_day_tour_lasts_one_day():
    tour = read(flyer(duration="DAY TOUR", price="P3,480/pax", dates=SINGLE_DATE))
    assert (tour.data["days"], tour.codes) == (1, set())
    assert "day tour" in tour.data["categories"]


def test_ranges_prove_a_duration_that_is_not_stated():
    assert read(flyer(duration=".")).codes == set()


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"duration": ".", "more": "Pay 30 days before"}, "no_duration"),
        ({"duration": "5 DAYS / 9 NIGHTS"}, "impossible_duration"),
        ({"more": "Also 6D5N"}, "rival_duration"),
        ({"more": "DAY 1 Seoul\nDAY 8 Busan"}, "itinerary_contradicts_duration"),
    ],
)
def test_a_duration_without_proof_is_held(changes, code):
    assert code in read(flyer(dates=SINGLE_DATE, **changes)).codes
