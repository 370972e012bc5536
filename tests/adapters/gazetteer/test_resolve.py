import pytest

from tallyport.adapters.gazetteer.index import open_gazetteer
from tallyport.adapters.gazetteer.resolve import resolve


@pytest.mark.parametrize(
    ("name", "context", "country"),
    [
        ("Kyoto", [], "JP"),
        ("Singapore", [], "SG"),
        ("Córdoba", ["Sevilla"], "ES"),
        ("Córdoba", ["Mendoza", "Salta"], "AR"),
        ("Santiago", ["Porto", "Fátima"], "ES"),
        ("Armenia", ["Georgia"], "AM"),
        ("Armenia", ["Pereira", "Salento"], "CO"),
        ("Niagara Falls", ["Toronto"], "CA"),
        ("Manila", ["Tokyo", "Osaka"], "PH"),
        ("Paris", ["New York", "Chicago", "Miami", "Boston", "London"], "FR"),
        ("Boracay Island", [], "PH"),
        ("Isla de La Digue", [], "SC"),
        ("SIN", [], "SG"),
    ],
)
def test_the_other_names_settle_the_country(name, context, country):
    assert resolve(name, context, open_gazetteer()).country == country


@pytest.mark.parametrize(
    ("name", "context"),
    [
        ("Córdoba", []),
        ("Valencia", ["Valencia"]),
        ("Bali", ["Delhi"]),
        ("Breakfast", ["Tokyo"]),
        ("Spa", ["Tokyo"]),
        ("Sin", []),
        ("Island", ["Cebu"] * 3),
        ("Borocai", ["Caticlan"]),
        ("", [""]),
    ],
)
def test_an_uncertain_name_is_declined(name, context):
    assert resolve(name, context, open_gazetteer()) is None


def test_an_area_has_no_country():
    place = resolve("Patagonia", ["Buenos Aires"], open_gazetteer())
    assert (place.kind, place.country) == ("area", None)
