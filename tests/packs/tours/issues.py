"""Issues of one tour, as values."""

from datetime import date

from tests.packs.tours.flyers import PACK

TODAY = date(2030, 9, 1)


def on(*days, **cells):
    return [{"start": f"2030-{day}", **cells} for day in days]


def tour(**changes):
    usual = {
        "title": "AUTUMN IN KOREA",
        "days": 5,
        "nights": 4,
        "price_from": "34800",
        "currency": "PHP",
        "airline": "Jeju Air",
        "departure_airport": "Manila",
        "countries": ["KR"],
        "hotels": ["Riverside Inn"],
        "departures": on("10-05", "10-19", "11-02"),
        "inclusions": ["International flight", "20kg baggage", "Hotel with breakfast"],
    }
    return PACK.schema.load(PACK.derive(PACK.schema.load(usual | changes)))
