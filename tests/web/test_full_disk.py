"""What a person and a program are told when the server's disk is full."""

import errno

import pytest

from tests.web.cards import change, new_card, tape
from tests.web.test_api import caller, send


def no_room(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_an_upload_is_turned_away_with_the_reason(site):
    client, content = caller(site, "analyst"), tape().read() + site.partner.slug.encode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("django.core.files.storage.Storage.save", no_room)
        answer = send(client, site, content)
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
    assert "no room left" in answer.json()["message"]
    assert not site.partner.deliveries.exists()


def test_a_page_gives_the_reason_in_the_persons_language(site, monkeypatch):
    client, card = site.client(site.person("analyst", language="pt-br")), new_card(site)
    monkeypatch.setattr("django.db.models.Model.save", no_room)
    assert "Não há mais espaço" in change(client, card, "comment", text="Called").text
    whole = client.post(f"/cards/{card.pk}/change/", {"do": "comment", "text": "Called"})
    assert (whole.status_code, "Não há mais espaço" in whole.text) == (503, True)
