from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from tallyport.core.asking import Answer, ModelError, Trouble
from tests.ledger.office import failing, question


def spent(office):
    from tallyport.app.models.budget import spent_on

    total = spent_on(office.now.date())
    assert total == Decimal(office.log()["days"][0]["spent"])
    return total


def test_many_calls_at_once_use_up_the_cap_and_never_pass_it(office):
    """Each reserves a little over 0.01 and costs 0.01, so the tenth finds no room."""
    office.command("models", "cap", "0.10")
    with ThreadPoolExecutor(30) as threads:
        outcomes = list(threads.map(office.ask, (question(str(n)) for n in range(30))))
    assert (len(office.model.asked), outcomes.count(Trouble.SPENT)) == (9, 21)
    assert spent(office) == Decimal("0.09")
    assert ["cap of 0.10 US dollars" in message for message in office.alerts()] == [True]


def test_a_reservation_counts_while_its_call_is_under_way(office):
    from tallyport.app.models.budget import spent_on

    office.answer_with(lambda _: spent_on(office.now.date()))
    assert Decimal(office.ask(question(most_tokens=8000)).text) > Decimal("0.04")
    assert spent(office) == Decimal("0.01")


def test_at_the_cap_the_cache_still_answers_and_raising_it_clears_the_alert(office):
    answer = office.ask()
    office.command("models", "cap", "0")
    assert (office.ask(), office.ask(question("new"))) == (answer, Trouble.SPENT)
    assert office.alerts()
    office.command("models", "cap", "1")
    assert office.alerts() == []
    assert office.ask(question("new")).text == "OK"


@pytest.mark.parametrize("by_the_schedule", [False, True])
def test_it_starts_afresh_at_the_offices_midnight(office, monkeypatch, by_the_schedule):
    from tallyport.app.models.notices import lift_cap_alert

    monkeypatch.setattr("tallyport.app.store.office_day.office_zone", lambda: ZoneInfo("Etc/GMT-8"))
    office.command("models", "cap", "0.02")
    office.ask()
    office.now += timedelta(hours=3, minutes=59)
    assert office.ask(question("new")) == Trouble.SPENT
    lift_cap_alert(office.now)
    assert office.alerts()
    office.now += timedelta(minutes=1)
    if by_the_schedule:
        lift_cap_alert(office.now)
    else:
        assert office.ask(question("new")).text == "OK"
    assert office.alerts() == []


def test_a_model_with_no_known_price_counts_at_the_assumed_one(office):
    office.model.cost = None
    office.command("models", "cap", "--assumed-price", "20")
    office.ask()
    (call,) = office.log()["calls"]
    assert (call["cost"], call["counted"]) == (None, "0.02")


def test_a_failure_counts_for_what_it_cost(office):
    office.answer_with(failing(Trouble.UNAVAILABLE))
    office.ask()
    assert spent(office) == 0
    office.answer_with(failing(Trouble.CUT_OFF, Answer("ha", None, "v1", cost=Decimal("0.003"))))
    office.ask()
    assert spent(office) == Decimal("0.003")


def test_a_call_that_breaks_keeps_its_reservation_and_blocks_no_other(office):
    office.command("models", "cap", "0.02")
    office.answer_with(lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        office.ask()
    assert office.ask() == Trouble.SPENT
    assert [call["outcome"] for call in office.log()["calls"]] == ["open"]


def test_the_reservation_follows_the_list_price_and_a_local_server_is_free(office):
    from tallyport.app.models.costs import quote

    def quoted(name):
        environ = {"TALLYPORT_TEXT_MODEL": name, "ANTHROPIC_API_KEY": "unused"}
        asked = question(most_tokens=8000)
        model = office.model.model(asked.kind)
        return quote(asked, model, environ=environ, assumed_price=Decimal(100))

    assert Decimal("0.12") < quoted("anthropic:claude-sonnet-4-5").most < Decimal("0.13")
    assert quoted("anthropic:unheard-of").most > Decimal("0.8")
    local = quoted("ollama:gemma3")
    assert local.most == local.final(Answer("", None, "gemma3", 1000, 1000)) == 0


@pytest.mark.parametrize("amount", ["five", "-1", "1e9", "NaN", "0.001", "1,5", "9" * 40])
def test_a_wrong_cap_is_refused(office, amount):
    result = office.command("models", "cap", "--", amount)
    assert (result.status, "US dollars" in result.err) == (2, True)
    assert office.command("models", "cap", "--json").json["daily_cap"] == "5.00"


@pytest.mark.parametrize("is_alive", [True, False])
def test_another_workers_reservation_is_waited_for_only_while_it_lives(office, is_alive):
    from tallyport.app.models import budget
    from tallyport.app.store.models import ModelCall, WorkerBeat

    office.command("models", "cap", "0.10")
    theirs, beat = ModelCall(partner=office.partner), WorkerBeat(pid=1, capacity=1, session="other")
    budget.reserve(theirs, Decimal("0.10"), clock=lambda: office.now)
    del budget._under_way[theirs.pk]
    ModelCall.objects.filter(pk=theirs.pk).update(session=beat.session)
    WorkerBeat.objects.bulk_create([beat] * is_alive)
    try:
        outcome = budget._admit(ModelCall(counted=Decimal("0.01")), now=office.now)
    except ModelError as error:
        outcome = error.trouble
    WorkerBeat.objects.filter(session=beat.session).delete()

    assert outcome == (False if is_alive else Trouble.SPENT)
