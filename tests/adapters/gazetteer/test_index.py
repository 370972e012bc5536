from concurrent.futures import ThreadPoolExecutor

import pytest

from tallyport.adapters.gazetteer.build import write_index
from tallyport.adapters.gazetteer.entry import Entry
from tallyport.adapters.gazetteer.index import GazetteerError, PlaceIndex, open_gazetteer
from tallyport.core.ports import Place


@pytest.mark.parametrize(
    ("printed", "name", "kind", "country"),
    [
        ("HONGKONG", "Hong Kong", "country", "HK"),
        ("sao paulo", "São Paulo", "city", "BR"),
        ("Korea", "South Korea", "country", "KR"),
        ("Jepang", "Japan", "country", "JP"),
        ("Alemania", "Germany", "country", "DE"),
        ("Scotland", "Scotland", "region", "GB"),
        ("Scandinavia", "Scandinavia", "area", None),
        ("Boracay", "Boracay", "destination", "PH"),
        ("Mekah", "Mecca", "city", "SA"),
        ("Londres", "London", "city", "GB"),
        ("Taj Mahal", "Taj Mahal", "sight", "IN"),
        ("NRT", "Tokyo", "airport", "JP"),
        ("CEB", "Cebu", "airport", "PH"),
    ],
)
def test_the_best_known_place_comes_first(printed, name, kind, country):
    place = open_gazetteer().lookup(printed)[0]
    assert (place.name, place.kind, place.country, place.alias) == (name, kind, country, False)


@pytest.mark.parametrize("text", ["", " - ", "roundtrip airfare", "'; DROP TABLE names", "\ud800"])
def test_other_text_finds_nothing(text):
    assert not open_gazetteer().lookup(text)


def test_a_recorded_spelling_is_flagged_as_an_alias():
    place = open_gazetteer().lookup("Lutetia")[0]
    assert (place.name, place.alias) == ("Paris", True)


def test_threads_share_one_index():
    names = ["Seoul", "Lima", "Nairobi"] * 300
    with ThreadPoolExecutor(6) as threads:
        found = list(threads.map(open_gazetteer().lookup, names))
    assert [places[0].name for places in found] == names


def test_racing_openers_leave_one_whole_index(tmp_path):
    with ThreadPoolExecutor(3) as threads:
        opened = list(threads.map(open_gazetteer, [tmp_path] * 3))
    assert [gazetteer.lookup("Oslo")[0].country for gazetteer in opened] == ["NO"] * 3
    assert [path.suffix for path in tmp_path.iterdir() if path.suffix != ".lock"] == [".sqlite3"]


def test_a_failed_build_leaves_nothing_behind(tmp_path):
    def entries():
        yield Entry(Place("Oslo", "city", "NO"), ("Oslo",))
        raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        write_index(entries(), tmp_path / "places.sqlite3")
    assert list(tmp_path.iterdir()) == []


def test_a_usual_name_is_not_demoted_by_a_like_alias(tmp_path):
    place = Place("Málaga", "city", "ES")
    write_index([Entry(place, ("Málaga",), ("Malaga",))], tmp_path / "index")
    assert PlaceIndex(tmp_path / "index").lookup("MALAGA") == [place]


def test_an_unusable_cache_folder_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(GazetteerError, match="XDG_CACHE_HOME"):
        open_gazetteer(tmp_path / "file" / "cache")
