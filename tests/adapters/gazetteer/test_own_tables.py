from collections import Counter

from tallyport.adapters.gazetteer.entry import Entry
from tallyport.adapters.gazetteer.index import open_gazetteer
from tallyport.adapters.gazetteer.measures import kilometres
from tallyport.adapters.gazetteer.merge import overlay
from tallyport.adapters.gazetteer.own_tables import airport_cities, own_entries
from tallyport.core.ports import Place

FIRENZE = Entry(Place("Firenze", "city", "IT", None, 43.78, 11.25, 360_000), ("Firenze",))


def test_every_row_reaches_the_index_with_a_position():
    def is_placed(own):
        return any(
            (found.name, found.kind, found.country) == (own.name, own.kind, own.country)
            and (found.lat is not None or own.kind in ("country", "area"))
            for found in open_gazetteer().lookup(own.name)
        )

    assert [entry.place.name for entry in own_entries() if not is_placed(entry.place)] == []


def test_no_place_is_listed_twice():
    counts = Counter((entry.place.country, entry.place.name) for entry in own_entries())
    assert [place for place, count in counts.items() if count > 1] == []


def test_each_airport_lies_near_the_city_that_it_is_said_to_serve():
    def distance(code, city):
        lookup = open_gazetteer().lookup
        airport = next(place for place in lookup(code) if place.kind == "airport")
        towns = [place for place in lookup(city) if place.kind != "airport"]
        return min(kilometres(airport, town) for town in towns)

    assert [code for code, city in airport_cities().items() if distance(code, city) > 100] == []


def test_a_row_takes_the_position_of_the_city_that_it_renames():
    own = Entry(Place("Florence", "destination", "IT"), ("Florence", "Firenze"))
    [merged] = overlay([FIRENZE], [own])
    assert merged.place == Place("Florence", "destination", "IT", None, 43.78, 11.25, 360_000)


def test_a_distant_namesake_stays_a_place_of_its_own():
    own = Entry(Place("Firenze", "destination", "IT", None, 38.0, 15.0), ("Firenze",))
    assert overlay([FIRENZE], [own]) == [own, FIRENZE]
