"""Where a model chooses among our readings, each beside the page on which that would be wrong."""

from dataclasses import replace

import pytest

from tallyport.core.focus import EVERYTHING
from tallyport.packs.tours.claims.closer import may_have_lost_something
from tests.packs.tours.flyers import flyer, read
from tests.packs.tours.test_claims import RIGHT, codes, on, weighed
from tests.pages import part


@pytest.mark.parametrize(
    ("title", "claimed"),
    [
        ("AUTUMN KOREA\n[30] .\n[30] LEAVES", "Autumn Korea Leaves"),
        ("AUTUMN IN KOREA\n[40] ORLD IR", "Autumn in Korea"),
    ],
    ids=["a line more", "less a logo"],
)
def test_a_doubted_title_gives_way_to_the_models_lines_if_they_pass_the_same_checks(title, claimed):
    (verdict,), held_for = weighed(flyer(title=title), RIGHT | {"title": claimed})

    assert held_for == {"unclear_title"}
    assert (verdict.draft.values["title"], codes(verdict)) == (claimed.upper(), set())


@pytest.mark.parametrize(
    ("title", "more", "claimed"),
    [
        ("GOLDEN LEAVES", "[40] SEOUL", "Seoul"),
        ("AUTUMN IN KOREA", "[70] JAPAN", "Japan"),
        ("AUTUMN IN KOREA", "[70] JAPAN", "Autumn in Korea Japan"),
        ("KOREA\n[40] ORLD EAVES", "", "Korea"),
        ("KOREA\n[30] .\n[30] GOLDEN LEAVES", "", "Korea Golden Leaves"),
        ("THE BEST OF\n[70] KOREA AND", "", "The Best of"),
        ("BOOK THE DREAM YOU DESERVE!", "[30] SEOUL\n\n[30] BUSAN", "Busan"),
    ],
)
def test_a_caption_a_rival_or_half_a_name_does_not_become_the_title(title, more, claimed):
    (verdict,), held_for = weighed(flyer(title=title, more=more), RIGHT | {"title": claimed})

    assert "unclear_title" in held_for & codes(verdict)


def test_a_title_that_the_rules_proved_is_not_replaced():
    page = flyer(price="P34,800", more="Group tour\n[30] NAMI ISLAND")
    (verdict,), _ = weighed(page, RIGHT | {"title": "Nami Island"})

    assert verdict.draft.values["title"] == "AUTUMN IN KOREA"
    assert "readers_disagree" in codes(verdict)


def choice(north="OCT 19-21 (+$50)", south="NOV 16-18 (+$80)", first="NOV 02-04"):
    return f"""[28] 2030
[28] 3 DAYS / 2 NIGHTS
for as low as
[50] USD 499/pax

[30] HANOI | SAIGON
TRAVEL DATES | TRAVEL DATES
OCT 05-07 | {first}
{north} | {south}
ITINERARY | ITINERARY
DAY 1 Arrival | DAY 1 Arrival
DAY 2 Old quarter | DAY 2 River market
DAY 3 Departure | DAY 3 Departure"""


@pytest.mark.parametrize(
    ("page", "held"),
    [
        (choice(), [False, False]),
        (choice(south="NOV 16-18"), [False, True]),
        (choice(first="NOV 02-04 (+$30)"), [False, True]),
    ],
    ids=["each list counts from it", "one says nothing of prices", "no date of one has it"],
)
def test_one_fare_is_each_tours_only_where_its_own_dates_count_from_it(page, held):
    terms = {"price_from": 499, "days": 3, "nights": 2}
    hanoi = terms | {"title": "Hanoi"} | on("10-05", "10-19")
    saigon = terms | {"title": "Saigon"} | on("11-02", "11-16")

    verdicts, held_for = weighed(page, hanoi, saigon)

    assert held_for == {"several_tours"}
    assert [bool(verdict.problems) for verdict in verdicts] == held


def missing(text, whole):
    """Only a look with other crops than the rules' finds it, and after that any."""
    full, searched = part(whole), []
    (page,) = full.reading.pages
    detected = replace(page, lines=tuple(line for line in page.lines if line.text != text))

    def reread(page, regions, focus=None):
        if focus and focus.is_third and regions[0].height == 1:
            searched.append(page)
        found = full.reread(page, regions)
        return [[line for line in lines if searched or line.text != text] for lines in found]

    return replace(full, reading=replace(full.reading, pages=(detected,)), reread=reread)


@pytest.mark.parametrize(
    ("price", "saw", "passes"), [(34800, True, True), (34300, True, False), (34800, False, False)]
)
def test_a_price_that_was_never_detected_counts_once_a_search_reads_it(price, saw, passes):
    page = missing("P34,800/pax", flyer())

    (verdict,), _ = weighed(page, RIGHT | {"price_from": price}, saw=saw)

    assert (not verdict.problems) == passes
    assert verdict.draft.values["price_from"] == (34800 if passes else None)


@pytest.mark.parametrize(
    ("unseen", "more", "claimed"),
    [
        ("Deposit P10,000", "Deposit P10,000", {"price_from": 10000}),
        ("Book by SEP 14", "Book by SEP 14", on("09-14", "10-05", "10-19", "11-02")),
    ],
)
def test_what_a_search_finds_keeps_the_role_that_the_page_gives_it(unseen, more, claimed):
    page = flyer(
        price="Ask us" if "price_from" in claimed else "P34,800", more=f"Group tour\n{more}"
    )

    (verdict,), _ = weighed(missing(unseen, page), RIGHT | claimed)

    assert "readers_disagree" in codes(verdict)


@pytest.mark.parametrize(
    ("second", "saw", "passes"),
    [
        ("P34800812", True, True),
        ("P34800812", False, False),
        ("P34300", True, False),
        ("P348009", True, False),
        ("P34800,812", True, False),
    ],
)
def test_only_readings_that_run_the_price_into_more_figures_are_outvoted(second, saw, passes):
    sound, odd = (part(flyer(price=f"{price}/pax")) for price in ("P34800", second))

    def reread(page, regions, focus=None):
        is_closer = focus == EVERYTHING
        found = (sound if is_closer else odd).reread(page, regions)
        return [[shifted(line) if is_closer else line for line in lines] for lines in found]

    (verdict,), held_for = weighed(replace(sound, reread=reread), RIGHT, saw=saw)

    assert "readings_differ" in held_for
    assert (not verdict.problems) == passes


def shifted(line):
    """As another crop gives it."""
    words = tuple(replace(word, box=word.box.padded(x=0.001, y=0)) for word in line.words)
    return replace(line, words=words)


def test_a_sold_out_mark_that_a_closer_reading_loses_still_holds_the_tour():
    marked, unmarked = (read(flyer(more=more)).draft for more in ("SOLD OUT", "SOLO OVI"))

    assert ([one.code for one in marked.doubts], unmarked.doubts) == (["unplaced_sold_out"], [])
    assert may_have_lost_something(marked, unmarked)


def test_a_from_price_over_a_cheaper_row_is_a_contradiction_whichever_the_model_takes():
    rates = "RATES PER PAX\n2 pax | 34,800\n4 pax | 31,900\n6 pax | 29,700"
    for price in (34800, 29700):
        (verdict,), _ = weighed(flyer(dates="", more=rates), RIGHT | on() | {"price_from": price})

        assert "rival_price" in codes(verdict)
