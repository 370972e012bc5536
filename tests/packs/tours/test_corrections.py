from datetime import date
from decimal import Decimal

import pytest

from tallyport.packs.tours.derived_prices import with_derived_prices, with_own_prices


def departure(price, surcharge):
    return {"start": date(2030, 5, 1), "price": Decimal(price), "surcharge": Decimal(surcharge)}


@pytest.mark.parametrize(
    ("changes", "price"),
    [
        ({"departures": [departure(150, 0)]}, 150),
        ({"departures": [departure(100, 20)]}, 120),
        ({"departures": [departure(100, 0)], "price_from": Decimal(90)}, 90),
    ],
)
def test_the_part_of_a_row_that_a_person_changed_decides_its_price(changes, price):
    current = {"price_from": Decimal(100), "departures": [departure(100, 0)]}
    corrected = with_derived_prices(current | with_own_prices(changes, current=current))
    assert corrected["departures"][0]["price"] == price
