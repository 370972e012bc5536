from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tallyport.documents.amounts import find_amounts
from tests.pages import line


def amounts(text):
    one = line(text)
    return find_amounts(one, one.folded)


@pytest.mark.parametrize(
    ("text", "value", "mark"),
    [
        ("P34,800", "34800", "p"),
        ("₱ 34,800.50/pax", "34800.50", "₱"),
        ("USD 5.628", "5628", "usd"),
        ("US$ 4,380.00 per person", "4380", "us$"),
        ("$1.290 USD", "1290", "usd"),
        ("Rp. 30,5 JT", "30500000", "rp"),
        ("IDR 18.000.000,-", "18000000", "idr"),
        ("Rs.1,65,000/-", "165000", "rs"),
        ("R$ 2.499,90", "2499.90", "r$"),
        ("1 290 €", "1290", "€"),
        ("optional tour 15$", "15", "$"),
        ("SEP 12 - 14 PHP 10,888", "10888", "php"),
        ("$ 2'450.000", "2450000", "$"),
        ("25,000/-", "25000", None),
        ("Rp 29 .900.000", "29900000", "rp"),
        ("Rp 29 , 9 Juta", "29900000", "rp"),
        ("1 290,50 €", "1290.50", "€"),
        ("Price: $145 230.29.", "145230.29", "$"),
        ("P34, 800/pax", "34800", "p"),
        ("DESDEUSD 1299", "1299", "usd"),
        ("12xR$299", "299", "r$"),
        ("per paxP34,800", "34800", "p"),
        ("TRIP34,800", "34800", None),
    ],
)
def test_an_amount_is_read_as_people_print_it(text, value, mark):
    (found,) = amounts(text)
    assert (found.value, found.mark, found.doubtful) == (Decimal(value), mark, False)


@pytest.mark.parametrize(("text", "value"), [("(+2K)", 2000), ("+1.5k", 1500), ("+usd50/PAX", 50)])
def test_a_surcharge_keeps_its_sign(text, value):
    (found,) = amounts(text)
    assert (found.value, found.added) == (value, True)


@pytest.mark.parametrize("text", ["Rs.2O,490", "P34,80O", "$3,4888", "P34,8", "USD 1l99", "$099"])
def test_odd_characters_or_groups_make_a_number_doubtful(text):
    assert [found.doubtful for found in amounts(text)] == [True]


@pytest.mark.parametrize("text", ["USD 1 290 pp", "USD 1 290-1 490", "IDR 18 000 000 x 2"])
def test_a_sum_that_may_have_lost_its_last_digits_is_doubtful(text):
    assert amounts(text)[0].doubtful


@pytest.mark.parametrize(
    "text",
    [
        "+63 949 990 0663",
        "OCTOBER 4,2025",
        "at 3,776 meters",
        "see p. 120",
        "pick-up at 10 p.m.",
        "flight + 15 nights",
        "5J 922 MNL-FUK 14:05-19:00+1",
    ],
)
def test_other_numbers_are_no_amounts(text):
    assert amounts(text) == []


def test_evidence_covers_the_amount_and_not_its_label():
    one = line("Deposit: P5,000 per person")
    (found,) = find_amounts(one, one.folded)
    assert found.span.evidence().text == "P5,000"
    assert found.span.box == pytest.approx(one.line.words[1].box)


@settings(derandomize=True, deadline=None)
@given(
    st.integers(50, 10**9), st.sampled_from([",", ".", ""]), st.sampled_from(["$", "PHP ", "Rp."])
)
def test_any_whole_sum_survives_any_grouping(value, separator, mark):
    (found,) = amounts(f"{mark}{value:,}".replace(",", separator))
    assert (found.value, found.doubtful) == (value, False)
