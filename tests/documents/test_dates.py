import pytest

from tallyport.documents.calendar import Calendar
from tallyport.documents.years import years_in
from tallyport.packs.tours.dates.years import settle_years
from tests.pages import layout


def calendar(text, country="PH"):
    page = layout(text)
    return Calendar(page, {line: line.folded for line in page.lines}, country=country)


def mentions(text, country="PH"):
    return [m for found in calendar(text, country).by_line.values() for m in found.mentions]


def dates(text, announced=(2026,), country="PH"):
    found = mentions(text, country)
    years = settle_years(found, announced=set(announced), guess=1999)
    spelt = ("/".join(str(day) for day in m.dates(years.of[m]) if day) for m in found)
    return sorted(spelt), [m.span.text for m in years.unsettled]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("OCT 28-NOV 05, 2026", "2026-10-28/2026-11-05"),
        ("Sept. 29 to Oct 2", "2026-09-29/2026-10-02"),
        ("0CT 31 - NOV O2", "2026-10-31/2026-11-02"),
        ("SEPTEMEBER 3-7", "2026-09-03/2026-09-07"),
        ("JAN 29-02", "2026-01-29/2026-02-02"),
        ("DEC 26 - JAN 07, 2027", "2026-12-26/2027-01-07"),
        ("JAN 5-9, 12-16", "2026-01-05/2026-01-09 2026-01-12/2026-01-16"),
        ("1. MAR 5-9", "2026-03-05/2026-03-09"),
        ("May 15th I June 15th -2026", "2026-05-15 2026-06-15"),
        ("Fri 5 June - Mon 8 June", "2026-06-05/2026-06-08"),
        ("25 Januari - 4 Februari 2026", "2026-01-25/2026-02-04"),
        ("del 8 al 14 de abril de 2026", "2026-04-08/2026-04-14"),
        ("8 a1 14 de abril 2026", "2026-04-08/2026-04-14"),
        ("5, 12 y 19 de mayo", "2026-05-05 2026-05-12 2026-05-19"),
        ("05 NOV 26", "2026-11-05"),
        ("12 Nov'26", "2026-11-12"),
        ("8-Mar-26", "2026-03-08"),
        ("2026-03-04", "2026-03-04"),
        ("21/03 - 02/05 - 13/06/2026", "2026-03-21 2026-05-02 2026-06-13"),
        ("21.03.2026 - 25.03.2026", "2026-03-21/2026-03-25"),
        ("JANUARY | FEBRUARY\n5-9 | 2-6", "2026-01-05/2026-01-09 2026-02-02/2026-02-06"),
    ],
)
def test_dates_are_read_as_people_print_them(text, expected):
    assert dates(text) == (expected.split(), [])


@pytest.mark.parametrize("text", ["Check out 12", "11 Dinner Set", "10:25-11:15", "ages 2-5"])
def test_other_numbers_are_no_dates(text):
    assert mentions(text) == []


def test_a_short_month_of_one_language_needs_that_language():
    assert dates("Saídas com guia, por pessoa\n12 out")[0] == ["2026-10-12"]


@pytest.mark.parametrize("text", ["FEB 30-34", "DEC 26 -", "NOV 14 - 18 45"])
def test_what_fits_no_date_is_kept_as_unread(text):
    (found,) = calendar(text).by_line.values()
    assert found.unread


def test_the_country_only_suggests_the_order_of_day_and_month():
    guessed = calendar("05/03/2026", "AR")
    shown = calendar("05/03/2026\n03/21/2026", "AR")
    assert (guessed.day_first, guessed.order_is_proven) == (True, False)
    assert (shown.day_first, shown.order_is_proven) == (False, True)


@pytest.mark.parametrize("grid", ["NOV 5 | JAN 7\nDEC 3 | FEB 4", "NOV 5 | DEC 3\nJAN 7 | FEB 4"])
def test_a_season_turns_the_year_whichever_way_its_grid_runs(grid):
    expected = ["2026-11-05", "2026-12-03", "2027-01-07", "2027-02-04"]
    assert dates(grid, announced=(2026, 2027)) == (expected, [])


def test_a_printed_year_carries_back_over_the_new_year():
    assert dates("DEC 3\nJAN 7, 2027", announced=()) == (["2026-12-03", "2027-01-07"], [])


@pytest.mark.parametrize(
    ("text", "announced"),
    [
        ("MAR 5-9", ()),
        ("MAR 5-9\nAPR 2-6", (2026, 2027)),
        ("NOV 5-9\nJAN 2-6", (2026,)),
        ("DEC 30 - JAN 3, 2026", (2026,)),
    ],
)
def test_a_year_that_nothing_settles_is_reported(text, announced):
    assert dates(text, announced)[1]


def test_a_season_may_abbreviate_its_second_year():
    assert years_in("winter 2026-27, from 2,025") == {2026, 2027}
