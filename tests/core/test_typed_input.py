from contextlib import suppress
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallyport.core.errors import UsageError
from tallyport.core.schema import Schema
from tallyport.core.typed_input import parse_field

ROW = {"start": {"type": "date", "required": True}, "price": {"type": "money"}}
SCHEMA = Schema(
    name="test",
    reads="documents",
    fields={
        "title": {"type": "text"},
        "days": {"type": "integer"},
        "price": {"type": "money"},
        "start": {"type": "date"},
        "full": {"type": "boolean"},
        "tags": {"type": "choice", "choices": ["beach"], "many": True},
        "dates": {"type": "rows", "fields": ROW},
    },
)


@pytest.mark.parametrize(
    ("field", "text", "value"),
    [
        ("title", " A = B ", "A = B"),
        ("title", "", None),
        ("days", "5", 5),
        ("price", "34800.50", Decimal("34800.50")),
        ("price", "0.125", Decimal("0.125")),
        ("price", "1.2340", Decimal("1.234")),
        ("start", "2026-09-02", date(2026, 9, 2)),
        ("full", "No", False),
        ("tags", '["Beach"]', ["beach"]),
        ("tags", "", []),
        (
            "dates",
            '[{"start": "2026-09-02", "price": 0.1}]',
            [{"start": date(2026, 9, 2), "price": Decimal("0.1")}],
        ),
    ],
)
def test_values_are_parsed_by_type(field, text, value):
    assert parse_field(field, text, fields=SCHEMA.fields) == value


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        ("price", "34,800", "not a plain number"),
        ("price", "1.234", "two ways"),
        ("price", "1e3", "not a plain number"),
        ("price", "NaN", "not a plain number"),
        ("days", "5.0", "not a whole number"),
        ("start", "02/09/2026", "YYYY-MM-DD"),
        ("full", "maybe", "not one of"),
        ("title", "a\x1b[0m", "control characters"),
        ("tags", "beach", "JSON list"),
        ("tags", '["snow"]', "item 1: .* not one of beach"),
        ("tags", "[null]", "item 1 is empty"),
        ("dates", '[{"price": 1}]', 'needs "start"'),
        ("dates", '[{"start": "2026-09-02", "price": 5.628}]', "two ways"),
        ("dates", '[{"strat": "2026-09-02"}]', 'Did you mean "start"'),
        ("colour", "red", "The fields are"),
    ],
)
def test_what_is_unclear_is_refused(field, text, message):
    with pytest.raises(UsageError, match=message):
        parse_field(field, text, fields=SCHEMA.fields)


@given(st.sampled_from(list(SCHEMA.fields)), st.text('[]{}":,.-0129 beachstr') | st.text())
def test_whatever_is_accepted_survives_storage(field, text):
    with suppress(UsageError):
        value = parse_field(field, text, fields=SCHEMA.fields)
        assert SCHEMA.load(SCHEMA.dump({field: value}))[field] == value
