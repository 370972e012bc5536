import pytest

from tallyport.core.corrections import Correction, lay_corrections
from tallyport.core.draft import Draft
from tallyport.core.evidence import Evidence
from tallyport.core.problems import Kind, Problem
from tallyport.core.verdict import Waiver

ON_PAGE = Evidence("P12", page=1)


def draft(price):
    doubts = [Problem("unproven", "price", ""), Problem("blurred", "title", "")]
    return Draft({"price": price}, evidence={"price": [ON_PAGE]}, doubts=doubts)


def corrected(replaced, value, *, same_source=False):
    return Correction("price", value, replaced, "ana", same_source)


@pytest.mark.parametrize(
    ("read", "history", "shown", "doubts"),
    [
        (12, [corrected(12, 120)], 120, []),
        (120, [corrected(12, 120)], 120, []),
        (14, [corrected(12, 120)], 14, ["unproven", "source_changed"]),
        (14, [corrected(12, 120, same_source=True)], 120, ["source_changed"]),
        (15, [corrected(12, 120), corrected(14, 14)], 15, ["unproven"]),
        (12, [corrected(12, 120), corrected(14, 14)], 12, ["unproven"]),
        (12, [corrected(12, 120, same_source=True), corrected(14, 14)], 120, []),
        (12, [corrected(12, 120, same_source=True), corrected(12, 125)], 125, []),
    ],
)
def test_a_correction_holds_while_the_source_says_the_same(read, history, shown, doubts):
    laid = lay_corrections(draft(read), history)

    assert laid.values["price"] == shown
    assert [doubt.code for doubt in laid.doubts if doubt.field == "price"] == doubts


def test_a_correction_replaces_evidence_and_a_confirmation_adds_to_it():
    source = draft(12)

    assert lay_corrections(source, [corrected(12, 120)]).evidence["price"] == [
        Evidence("120", person="ana")
    ]
    confirmed = lay_corrections(source, [corrected(12, 12)])
    assert confirmed.evidence["price"] == [ON_PAGE, Evidence("12", person="ana")]
    assert [doubt.code for doubt in confirmed.doubts] == ["blurred"]
    assert source == draft(12)


@pytest.mark.parametrize(
    ("kind", "message", "price", "same_source", "covered"),
    [
        (Kind.DOUBT, "as then", 12, False, True),
        (Kind.DOUBT, "reworded", 12, True, True),
        (Kind.DOUBT, "reworded", 12, False, False),
        (Kind.CONFLICT, "reworded", 12, True, False),
        (Kind.CONFLICT, "as then", 13, True, False),
        (Kind.MISSING, "as then", 12, True, False),
    ],
)
def test_a_waiver_covers_only_what_the_person_saw(kind, message, price, same_source, covered):
    waiver = Waiver("odd", "price", "as then", 12, same_source)

    assert waiver.covers(Problem("odd", "price", message, kind), draft(price)) is covered
