"""Both databases take the same values and give them back alike. `--postgres` runs the other."""

import pytest


@pytest.fixture
def partners(site):
    from tallyport.app.store.models import Partner

    return Partner.objects.filter(pk=site.partner.pk)


def test_an_object_keeps_the_order_of_its_keys(partners):
    partners.update(settings={"zebra crossing": 1, "b": {"yak": 1.0, "a": 1e22}, "a": "\\u0000 🙂"})

    assert repr(partners.get().settings) == (
        "{'zebra crossing': 1, 'b': {'yak': 1.0, 'a': 1e+22}, 'a': '\\\\u0000 🙂'}"
    )
    assert partners.filter(settings__has_key="b").values_list("settings__b__yak").get() == (1,)
    assert not partners.filter(settings__has_key="yak").exists()


def test_text_with_a_nul_is_stored_and_looked_for(partners):
    partners.update(name="Blue\0Bay", settings={"note": "Blue\0Bay\ud83d", "other": 2})

    stored = partners.get(name="Blue\0Bay")
    assert stored.name in ("Blue\0Bay", "Blue\ufffdBay")
    assert stored.settings["note"] in ("Blue\0Bay\ud83d", "Blue\ufffdBay\ufffd")
    assert partners.values_list("settings__other").get() == (2,)


def test_long_text_is_stored_whole(partners):
    partners.update(name="long " * 100)

    assert partners.get().name == "long " * 100
