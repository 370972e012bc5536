from contextlib import nullcontext

import pytest

from tallyport.adapters.models.trials import NUMBER, try_models
from tests.servers.providers import StandIn


def capable(question):
    return {"number": NUMBER} if question.schema else NUMBER


def wrong_in(environ):
    return {one.about: one.message for one in try_models(environ) if one.state == "wrong"}


@pytest.fixture
def doctor(line, site, readers, monkeypatch):
    monkeypatch.setattr("tallyport.cli.commands.doctor.Readers", lambda: nullcontext(readers))
    monkeypatch.setattr("tallyport.app.monitoring.checks.FRESH_SECONDS", 0)

    def call(environ, *options):
        for name, value in environ.items():
            monkeypatch.setenv(name, value)
        return line.call("doctor", *options)

    return call


def test_with_no_model_it_checks_the_installation_and_is_content(doctor):
    result = doctor({})

    assert result.status == 0
    for said in (
        "is up to date",
        "originals can be read",
        "tours",
        "number was read",
        "No model is set",
        "Nothing is wrong",
    ):
        assert said in result.out


def test_it_fails_when_the_storage_cannot_be_read(doctor, monkeypatch):
    def refuse(*_):
        raise OSError("Access denied")

    for method in ("exists", "walk"):
        monkeypatch.setattr(f"tallyport.app.store.storage.storage.{method}", refuse)

    result = doctor({}, "--json")

    (wrong,) = (check for check in result.json["checks"] if check["state"] == "wrong")
    assert (result.status, wrong["about"]) == (1, "Storage")
    assert "Check TALLYPORT_STORAGE_URL" in wrong["message"]


def test_it_fails_for_a_wrong_key_without_showing_it(doctor):
    with StandIn("together", capable) as server:
        result = doctor(server.environment | {"TOGETHER_API_KEY": "mistyped"}, "--json")

    wrong = [check["message"] for check in result.json["checks"] if check["state"] == "wrong"]
    assert (result.status, result.json["ok"], len(wrong), len(server.requests)) == (1, False, 2, 2)
    assert "Check TOGETHER_API_KEY" in wrong[0]
    assert "mistyped" not in result.out + result.err


def test_it_tries_text_and_json_and_shows_the_vision_model_a_picture():
    with StandIn("together", capable) as server:
        assert wrong_in(server.environment) == {}

    assert [(one.kind, bool(one.schema), len(one.pictures)) for one in server.asked] == [
        ("vision", False, 0),
        ("vision", True, 0),
        ("vision", False, 1),
        ("text", False, 0),
        ("text", True, 0),
    ]
    assert NUMBER not in server.asked[2].text + server.asked[2].prompt.text


def test_it_says_which_ability_a_model_lacks():
    with StandIn("vllm", lambda question: question.text or "I see no picture.") as server:
        wrong = wrong_in(server.environment)

    assert set(wrong) == {"Vision model, JSON", "Vision model, picture", "Text model, JSON"}
    assert "a model that reads pictures" in wrong["Vision model, picture"]
    assert "did not answer in JSON" in wrong["Text model, JSON"]


def test_it_explains_a_setting_that_cannot_be_used():
    assert wrong_in({"TALLYPORT_TEXT_MODEL": "anthropic:any"}) == {
        "Text model": "Anthropic needs a key. Set ANTHROPIC_API_KEY."
    }
