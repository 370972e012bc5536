"""A file's main table, with no pack."""

import pytest

from tallyport.core.problems import RefusedError
from tallyport.tables.plain_table import main_table
from tests.tables.driver import book_of, text


def test_each_column_is_typed_by_its_values():
    lines = ["Sales", "", "Code;Day;Sum", "007;25/03/2026;1.200,50", "012;01/04/2026;-"]
    table = main_table(book_of(text(*lines)))
    assert (table.header, table.types) == (["Code", "Day", "Sum"], ["text", "date", "number"])
    assert table.cells.rows() == [("007", "2026-03-25", "1200.50"), ("012", "2026-04-01", None)]
    assert table.skipped == [(1, "title"), (2, "empty"), (3, "header")]


def test_a_region_among_its_towns_is_a_total():
    north = ["North;35791;4683", "Ash;12345;1234", "Elm;23446;3449"]
    south = ["South;77777;9753", "Oak;33331;4321", "Yew;44446;5432"]
    table = main_table(book_of(text("Place;People;Homes", *north, *south)))
    assert table.cells["0"].to_list() == ["Ash", "Elm", "Oak", "Yew"]


def test_of_stacked_tables_the_first_is_taken_unless_it_is_slight():
    def first_header(rows):
        first = ["Table 1", "Town;People", *(f"Town {n};{n * n}7" for n in range(rows))]
        second = ["Table 2", "Kind;Cars;Vans;Buses;Bikes;Boats;Trams"]
        second += [f"Kind {n};1{n};2;3;4;5;6" for n in range(15)]
        return main_table(book_of(text(*first, "", *second))).header[0]

    assert (first_header(12), first_header(2)) == ("Town", "Kind")


def test_a_guess_is_told():
    table = main_table(book_of(text("Day;Sum", "01/02/2026;5", "05/03/2026;6")))
    assert "It was taken as 2026-02-01" in table.warnings[0]


def test_prose_has_no_table():
    with pytest.raises(RefusedError, match="No table"):
        main_table(book_of("Nothing to report."))
