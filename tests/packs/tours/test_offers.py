from datetime import date
from decimal import Decimal as D

import pytest

from tallyport.packs.tours.offers.markup import Markup, MissingRateError
from tallyport.packs.tours.offers.offer import good_until, make_offer
from tallyport.packs.tours.offers.period import end_of

RATES = {"PHP": D(1), "USD": D(58)}
TOUR = {
    "title": "Autumn in Korea",
    "price_from": "34800",
    "currency": "PHP",
    "price_basis": "per_person",
    "countries": ["KR"],
    "places": [{"name": "Seoul", "country": "KR"}],
}
FIXED = Markup(fixed=D(1000), currency="PHP")


def offer(*, markup=None, rates=RATES, names=("sunny-fox", "Sunny Fox Travel & Tours"), **changes):
    given = {"names": names, "markup": markup or Markup(), "rates": rates}
    return make_offer(TOUR | changes, as_read=TOUR, today=date(2030, 10, 10), **given)


def dates(*rows):
    return [{"start": f"2030-10-{d:02}", "price": p, "sold_out": gone} for d, p, gone in rows]


def test_from_is_the_cheapest_date_still_bookable():
    rows = dates((30, "39000", 0), (9, "34800", 0), (10, "100000", 0), (20, "35000", 1))
    found = offer(departures=rows)
    assert found["price_from"] == "39000"
    assert [row["start"][-2:] for row in found["departures"]] == ["10", "20", "30"]
    assert good_until(found) == date(2030, 10, 10)
    assert offer(departures=dates((20, "35000", 1)))["price_from"] is None
    assert offer(departures=dates((9, "35000", 0))) is None


@pytest.mark.parametrize(
    ("markup", "changes", "price"),
    [
        (Markup(), {"price_from": "499.50"}, "499.50"),
        (Markup(percent=D(10)), {}, "38280"),
        (Markup(percent=D(10), step=D(500), currency="PHP"), {}, "38500"),
        (Markup(percent=D("12.5")), {"price_from": "1899", "currency": "USD"}, "2136.38"),
        (Markup(percent=D("12.5")), {"price_from": "1899", "currency": "JPY"}, "2137"),
        (FIXED, {}, "35800"),
        (FIXED, {"price_basis": "for_two"}, "36800"),
        (FIXED, {"price_basis": "per_group", "group_size": 6}, "40800"),
        (FIXED, {"group_size": 6}, "35800"),
        (FIXED, {"price_from": "500", "currency": "USD"}, "517.25"),
        (Markup(D(10), D(0), D(100), "PHP"), {"price_from": "499", "currency": "USD"}, "549"),
        (Markup(D(10), D(0), D(100), "PHP"), {"price_from": "499", "currency": "EUR"}, "549"),
    ],
)
def test_markup(markup, changes, price):
    assert offer(markup=markup, **changes)["price_from"] == price


def test_a_fixed_markup_is_never_left_out_for_want_of_a_rate():
    with pytest.raises(MissingRateError, match="EUR"):
        offer(markup=FIXED, currency="EUR")


def test_a_child_is_marked_up_once_and_fees_not_at_all():
    fees = [{"label": "Tips", "amount": "30", "currency": "USD"}, {"label": "Tax", "amount": "9"}]
    found = offer(markup=FIXED, price_basis="for_two", child_fare="15000", fees=fees)
    assert found["child_fare"] == "16000"
    assert [(f["amount"], f["currency"]) for f in found["fees"]] == [("30", "USD"), ("9", "PHP")]


@pytest.mark.parametrize(
    "text",
    [
        "Guide from SUNNYFOX",
        "A Sunny Fox Travel bag",
        "Operated by Blue Heron Travel and Tours",
        "Call +63 917 555 0142",
        "Ana 0917-555-0142",
        "(02) 8555 0142",
        "09175550142",
        "Tel. 555-0142",
        "(11) 95555-0142",
        "sales@example.com",
        "sales @ example.de",
        "See www.example.de",
        "example.com.ph",
        "Follow @blueheron",
        "fb.me/blueheron",
        "Details in korea_final.pdf",
        "Commission: P1,000/pax",
        "COMM 10%",
        "Comissão de 12%",
        "Net rate applies",
        "All in for P34,800",
        "Only 34800",
        "Just 34.8k",
        "Triple sharing PHP 33,500",
    ],
)
def test_private_text_is_left_out_wherever_it_stands(text):
    found = offer(
        subtitle=text,
        airline=text,
        hotels=[text],
        inclusions=["Breakfast", text],
        itinerary=[{"day": 1, "title": text, "text": f"Fly to Seoul. Note: {text}"}],
    )
    assert (found["subtitle"], found["airline"], found["hotels"]) == (None, None, [])
    assert found["inclusions"] == ["Breakfast"]
    assert found["itinerary"] == [{"day": 1, "title": None, "text": "Fly to Seoul."}]


@pytest.mark.parametrize(
    "text",
    [
        "Travel tax P1,620",
        "Single supplement PHP 18,000",
        "Insurance up to Rp 4.500.000",
        "5J 188 0715-1230",
        "From 2030-10-12 to 14.10.2030",
        "Season 2030-2031",
        "A sunny walk to 3,776 m with a community guide",
        "Lunch @ 12:30 at Mt.Fuji",
        "Bus fare inc. tolls, limited seats",
    ],
)
def test_ordinary_text_stays(text):
    assert offer(exclusions=[text])["exclusions"] == [text]


@pytest.mark.parametrize(
    ("title", "public"),
    [
        ("Korea by Sunny Fox Travel & Tours", "Korea"),
        ("SUNNY FOX'S Korea", "Korea"),
        ("Korea from P34,800", "Korea"),
        ("Korea - commission 10%", "Korea"),
        ("Korea (www.example.com)", "Korea"),
        ("Sunny Fox", "Seoul"),
    ],
)
def test_a_title_loses_only_its_private_words(title, public):
    assert offer(title=title)["title"] == public


def test_a_firm_named_after_a_place_does_not_hide_the_place():
    found = offer(names=["Seoul Tours"], title="Seoul in Bloom", subtitle="With Seoul Tours")
    assert (found["title"], found["subtitle"]) == ("Seoul in Bloom", None)


def test_a_firm_named_by_an_everyday_word_is_hidden_only_under_its_whole_name():
    names, lines = ["korea", "Island Travel"], ["Island hopping in Korea", "Island Travel cap"]
    assert offer(names=names, inclusions=lines)["inclusions"] == lines[:1]


def test_a_price_that_has_since_been_changed_is_not_left_in_the_text():
    assert offer(price_from="990000", subtitle="Only P34,800 with tax")["subtitle"] is None


def test_a_compulsory_fee_is_shown_even_if_its_wording_cannot_be():
    labels = ("Tips USD 30, pay to Sunny Fox", "Agent commission tax USD 30")
    found = offer(fees=[{"label": label, "amount": "30", "currency": "USD"} for label in labels])
    assert found["fees"] == [{"label": "Tips", "amount": "30", "currency": "USD"}]


@pytest.mark.parametrize(
    ("period", "end"),
    [
        ("JUNE - SEPTEMBER 2030", "2030-09-30"),
        ("Sept 2029 - May 2030", "2030-05-31"),
        ("JULY 06 - 31, 2030; AUGUST 01 -31, 2030", "2030-08-31"),
        ("março - junho de 2030", "2030-06-30"),
        ("01/02/2030 - 03/11/2030", "2030-11-30"),
        ("2030", "2030-12-31"),
        ("June - September", None),
        ("Nov 2030 - March", None),
        ("From March 2030", None),
        ("March 2030 onwards", None),
        ("", None),
    ],
)
def test_the_end_of_a_travel_period(period, end):
    assert end_of(period) == (end and date.fromisoformat(end))


def test_a_travel_period_that_is_over_is_not_shown():
    assert offer(travel_period="June - September 2030") is None
    assert good_until(offer(travel_period="June - October 2030")) == date(2030, 10, 31)
    dated = offer(travel_period="June - September 2030", departures=dates((20, "35000", 0)))
    assert dated["travel_period"] is None
