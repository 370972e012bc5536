import pytest

from tallyport.documents.lists import list_items
from tests.pages import layout

EXPECTED = ["Airfare with baggage", "Hotel (4 stars, central)", "Daily breakfast"]


def items(text, source="ocr"):
    return [item.text for item in list_items([x.span() for x in layout(text, source=source).lines])]


@pytest.mark.parametrize(
    "text",
    [
        "Airfare with baggage\nHotel (4 stars, central)\nDaily breakfast",
        "• Airfare with\nbaggage\n• Hotel (4 stars,\ncentral)\nDaily breakfast",
        "1. Airfare with baggage\n2. Hotel (4 stars, central)\n3. Daily breakfast",
        "• Airfare with baggage • Hotel (4 stars, central) • Daily breakfast",
        "Airfare with baggage, Hotel (4 stars, central), Daily\nbreakfast",
    ],
)
def test_every_way_of_setting_a_list_gives_the_same_items(text):
    assert items(text) == EXPECTED


def test_a_comma_within_an_amount_or_a_clause_splits_nothing():
    text = "Tax P1,620, Tips for guide, driver and porter, Visa, Insurance"
    assert items(text) == ["Tax P1,620", "Tips for guide, driver and porter", "Visa", "Insurance"]


def test_a_list_ends_at_a_gap():
    assert items("Airfare\nHotel\nMeals\n\nPrices may change") == ["Airfare", "Hotel", "Meals"]


def test_in_typed_text_only_a_bullet_starts_an_item():
    assert items("• Flights by\nAir Example\n• Hotel", "text") == [
        "Flights by Air Example",
        "Hotel",
    ]
