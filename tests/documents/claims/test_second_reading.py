"""The steps that the line and `tallyport.extract` share."""

import threading

import pytest

from tallyport.core.asking import ModelError, ModelKind, Prompt, Question, Trouble
from tallyport.core.draft import Draft
from tallyport.core.pack import Pack, Sender
from tallyport.documents.claims.second_reading import read_again
from tests.documents.claims.bills import BILLS, CLAIM, HEAD
from tests.models import Scripted
from tests.pages import part


class Nicknaming(Pack):
    def refine(self, drafts, *, sender, gazetteer, models):
        for draft in drafts:
            draft.prove("company", "refined")
            asked = f"{draft.values['company']} for {draft.values.get('total')}"
            question = Question(ModelKind.TEXT, Prompt("nickname", "1", ""), asked)
            draft.prove("company", models.ask(question).text)


def read(values, answer):
    models, ours = Scripted(text=answer), Draft(BILLS.schema.load(values))
    about = {"pack": Nicknaming(BILLS.schema), "sender": Sender(), "gazetteer": None}
    (draft,) = read_again([part(HEAD + "Total: 25.00")], [ours], models=models, **about).drafts
    assert ours.proofs == {}
    return draft.proofs["company"], len(models.asked)


def test_refining_is_asked_beside_the_passes_and_only_once():
    both_are_asked = threading.Barrier(2, timeout=30)

    def answer(question):
        both_are_asked.wait()
        return {"records": [CLAIM]} if question.schema else question.text

    assert read(CLAIM, answer) == (["refined", "Corner Shop Ltd for 25.00"], 2)


def test_an_early_answer_is_not_used_for_values_that_weighing_changed():
    proofs, _ = read(
        {"company": CLAIM["company"]}, lambda q: {"records": [CLAIM]} if q.schema else q.text
    )

    assert proofs == ["refined", "Corner Shop Ltd for 25.00"]


def test_a_pass_that_fails_is_raised_whatever_refining_got():
    def answer(question):
        if question.schema:
            raise ModelError(Trouble.UNAVAILABLE, "The provider is down.")
        return "Shoppy"

    with pytest.raises(ModelError, match="down"):
        read(CLAIM, answer)
