import pytest

from tallyport.packs.tours.prices.currency import readings_of
from tests.packs.tours.flyers import flyer, read


def test_a_clear_flyer_passes_with_its_reasons_and_evidence():
    tour = read(flyer())
    assert tour.codes == set()
    assert (tour.data["price_from"], tour.data["currency"]) == ("34800", "PHP")
    assert tour.draft.proofs["price_from"] == [
        'labelled "pax"',
        "a plausible size for its currency and duration",
        "a second reading from another crop agrees",
    ]
    assert [(at.page, at.text) for at in tour.draft.evidence["price_from"]] == [(1, "P34,800")]
    assert all(tour.draft.evidence[name] for name in tour.draft.values)


def test_smaller_amounts_get_their_own_fields():
    more = "Deposit: P7,000\nChild rate: less P3,000\nInfant: P10,000\nSingle supplement: +P9,000"
    tour = read(flyer(more=more))
    charges = [tour.data[name] for name in ("deposit", "child_fare", "single_supplement")]
    assert (tour.codes, tour.data["price_from"], charges) == (
        set(),
        "34800",
        ["7000", "31800", "9000"],
    )
    assert tour.data["fees"] == [
        {"label": "Travel tax P1,620", "amount": "1620", "currency": "PHP"}
    ]


def test_a_column_heading_gives_its_amounts_their_role():
    table = "RATES\nRoom | Adult | Child\nQuad | P34,800 | P24,000\nTwin | P38,800 | P28,000"
    tour = read(flyer(more=table))
    assert (tour.codes, tour.data["occupancy"], tour.data["child_fare"]) == (set(), "quad", "24000")


def test_rates_by_group_size_are_no_rivals():
    tour = read(flyer(more="From 40+ pax P34,800\nFrom 20+ pax P38,800"))
    assert (tour.codes, tour.data["group_size"]) == (set(), 40)


def test_a_struck_price_is_the_old_one():
    tour = read(flyer(price="~P39,800 P34,800/pax"))
    assert (tour.codes, tour.data["price_from"]) == (set(), "34800")


def test_a_surcharge_per_person_is_doubled_on_a_price_for_two():
    tour = read(flyer(price="$619 for 2pax", dates="TRAVEL DATES\nOCT 05-09 (+$15/pax)"))
    assert (tour.data["price_basis"], tour.departures) == ("for_two", [("2030-10-05", "649")])


@pytest.mark.parametrize(
    ("price", "country", "currency", "codes"),
    [
        ("$899/pax", "PH", "USD", set()),
        ("$ 3.400.000 por persona", "CO", "COP", set()),
        ("$ 890 por persona", "CO", "USD", set()),
        ("$5,999 por persona", "MX", "MXN", {"unclear_currency"}),
        ("$5,999 MXN por persona", "MX", "MXN", set()),
        ("34,800/pax", "PH", "PHP", set()),
        ("4,800/pax", "PH", "PHP", {"unclear_currency"}),
    ],
)
def test_the_currency_follows_from_mark_sender_and_size(price, country, currency, codes):
    tour = read(flyer(price=price, dates="TRAVEL DATES\nOCT 05-09"), country=country)
    assert (tour.data["currency"], tour.codes) == (currency, codes)


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"price": "Call for rates"}, "missing_price_from"),
        ({"price": "P34,800", "more": "Group tour"}, "unclear_basis"),
        ({"price": "P34,800 per van"}, "unclear_basis"),
        ({"price": "P34,8O0/pax"}, "doubtful_number"),
        ({"price": "P348/pax"}, "implausible_price"),
        ({"label": "", "price": "P34,800 wow factor"}, "unlabelled_price"),
        ({"more": "Price: P32,800 per person"}, "rival_price"),
        ({"more": "Price: USD 620 per person"}, "rival_price"),
        ({"more": "Wow! P29,999"}, "unplaced_amount"),
        ({"more": "[80] R2999 tonight"}, "unplaced_amount"),
    ],
)
def test_a_price_without_proof_is_held(changes, code):
    assert code in read(flyer(**changes)).codes


def test_a_cover_and_an_inner_page_that_disagree_are_one_held_tour():
    tour = read(flyer(dates=""), flyer(price="P38,400/pax"), name="flyer.pdf")
    assert "rival_price" in tour.codes


def test_a_price_printed_twice_needs_no_second_reading():
    pages = flyer(dates=""), flyer()
    tour = read(*pages, second=["", flyer()], name="flyer.pdf")
    assert (tour.codes, tour.draft.proofs["price_from"][-1]) == (set(), "printed 2 times")


@pytest.mark.parametrize("second", ["P34,300/pax", ""])
def test_a_second_reading_that_differs_or_finds_nothing_holds_the_tour(second):
    assert "readings_differ" in read(flyer(), second=[flyer(price=second or ".")]).codes


def test_fares_set_close_in_a_row_each_keep_the_room_over_them():
    rooms = "Quad sharing\n | Triple sharing"
    fares = "[100] P34,800 | P36,800"
    draft = read(flyer(label=rooms, price="").replace("[50] ", fares)).draft
    assert (draft.values["price_from"], draft.values["occupancy"]) == (34800, "quad")


@pytest.mark.parametrize(
    ("country", "codes"), [("PH", ["USD"]), ("MX", ["MXN", "USD"]), ("US", ["USD"])]
)
def test_the_dollar_sign_depends_on_the_sender(country, codes):
    assert readings_of("$", country=country) == codes
