from datetime import date
from decimal import Decimal

import pytest

from tallyport.adapters.pack_loader import find_pack, load_pack
from tallyport.core.problems import Problem
from tallyport.core.schema import Schema
from tallyport.evals.cases import Case, truth_from
from tallyport.evals.comparison import compare
from tallyport.evals.results import Result
from tallyport.evals.scoring import score_case
from tallyport.library.records import Record

TOURS, TAPES = (load_pack(find_pack(name)).schema for name in ("tours", "receivables"))
MARCH = {"start": date(2030, 3, 1), "end": date(2030, 3, 5), "price": Decimal(900)}
KOREA = {"title": "Korea Autumn", "price_from": Decimal("900.00"), "departures": [MARCH]}
LABEL = {"title": "KOREA autumn!", "price_from": 900, "departures": [{"start": "--03-01"}]}


def read(values, *, held=False):
    return Record(("a.pdf",), values, {}, {}, [Problem("unproven", None, "")] if held else [])


def scored(labels, records, *, schema=TOURS, name="a.pdf", **about):
    truths = [truth_from(label, schema, ignored=set()) for label in labels]
    case = Case(name, (), "acme", truths, **about)
    return score_case(case, records, schema=schema, is_table=schema is TAPES)


@pytest.mark.parametrize(
    ("labels", "records", "wrong", "hands_off"),
    [
        ([LABEL], [read(KOREA)], {}, True),
        ([LABEL], [read(KOREA | {"title": "Book now"})], {}, True),
        ([LABEL], [read(KOREA | {"price_from": Decimal(90)})], {1: ["price_from"]}, False),
        ([LABEL], [read(KOREA | {"price_from": Decimal(90)}, held=True)], {}, False),
        ([LABEL | {"unsure": ["price_from"]}], [read(KOREA | {"price_from": 1})], {}, True),
        ([LABEL | {"days": None}], [read(KOREA | {"days": 5})], {1: ["days"]}, False),
        ([LABEL], [read(KOREA | {"departures": [MARCH, MARCH]})], {1: ["departures"]}, False),
        ([LABEL], [read({"title": "Visa fee"}), read(KOREA)], {2: [""]}, False),
        ([LABEL, {"title": "Japan"}], [read(KOREA)], {}, False),
        ([], [read(KOREA)], {1: [""]}, False),
    ],
)
def test_what_is_wrongly_published_and_what_is_hands_off(labels, records, wrong, hands_off):
    case = scored(labels, records)
    assert (case.wrongly_published, case.hands_off) == (wrong, hands_off)


def test_a_file_that_needs_a_person_must_be_held():
    assert scored([LABEL], [read(KOREA)], must_review=True).wrongly_published == {1: [""]}
    assert not scored([LABEL | {"price_from": None}], []).could_pass


def test_a_list_scores_its_share_and_shows_only_what_differs():
    label = {"inclusions": ["Roundtrip airfare", "Hotel", "Visa"]}
    case = scored([label], [read({"inclusions": ["Round trip airfares", "Hotel"]})])
    assert case.scores == {"inclusions": 0.8}
    assert (case.mistakes[0].expected, case.mistakes[0].read) == ("Visa", "(empty)")


def test_rows_are_paired_in_any_order_and_a_lost_one_is_wrong():
    rows = [{"contract": f"C-{n}", "buyer_tax_id": "Q-7", "amount": Decimal(n)} for n in range(400)]
    found = [read(row | {"buyer_tax_id": "q7"}) for row in reversed(rows[1:])]
    case = scored(rows, found, schema=TAPES)
    assert case.wrongly_published == {1: [""]} | {n: ["buyer_tax_id"] for n in range(2, 401)}
    assert (case.mistakes[1].expected, case.mistakes[1].read) == ("(personal)", "(personal)")


def run(*cases):
    return Result(pack="tours", configuration={}, cases=list(cases))


def test_regressions():
    right, held = scored([LABEL], [read(KOREA)]), scored([LABEL], [read(KOREA, held=True)])
    untitled = scored([LABEL], [read(KOREA | {"title": "Book now"})])
    wrong, other = (scored([LABEL], [read(KOREA | {"price_from": 1})], name=n) for n in "ab")

    assert compare(run(right), run(held)).failures == []
    assert compare(run(held), run(right)).failures == [
        "acme: the hands-off share fell from 100% to 0%."
    ]
    assert compare(run(untitled), run(right)).failures == ["acme: title fell from 100% to 0%."]
    assert compare(run(untitled), run(right), tolerance=100).failures == []
    assert compare(run(wrong), run(wrong)).failures == []
    assert len(compare(run(wrong), None).failures) == 1
    unread = right.model_copy(update={"outcome": "failed"})
    assert compare(run(unread), None).failures == ["No case could be read."]
    # One wrong record put right does not pay for another.
    fixed, was_right = (right.model_copy(update={"name": name}) for name in "ab")
    assert compare(run(fixed, other), run(wrong, was_right), tolerance=100).failures == [
        "b: a record is wrongly published (price_from)."
    ]


def test_a_zero_in_a_labelled_list_is_a_value():
    schema = Schema(
        name="lifts", reads="tables", fields={"floors": {"type": "integer", "many": True}}
    )
    truth = truth_from({"floors": [0, 2, None, ""]}, schema, ignored=set())
    assert truth.values == {"floors": [0, 2]}
