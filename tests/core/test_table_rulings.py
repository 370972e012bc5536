from datetime import date
from decimal import Decimal

import pytest

from tallyport.core.comparisons import Check
from tallyport.core.layouts import Rulings


@pytest.mark.parametrize(
    ("must", "value", "fails"),
    [
        ("> 0", Decimal(0), True),
        ("> 0", None, False),
        ("<= 1.5 * other", Decimal(15), False),
        ("<= 1.5 * other", Decimal("15.01"), True),
        (">= 2020-01-01", date(2019, 12, 31), True),
    ],
)
def test_a_declared_check_compares_one_record(must, value, fails):
    check = Check(code="c", field="own", must=must)

    assert check.fails({"own": value, "other": Decimal(10)}) is fails


def test_a_later_ruling_takes_a_header_from_an_earlier_one():
    first = Rulings(columns={"amount": "A", "unit": "B"}, values={"kind": {"M": "monthly"}})

    both = first.then(Rulings(columns={"price": "A"}, values={"kind": {"K": "keys"}}))

    assert both.columns == {"unit": "B", "price": "A"}
    assert both.values == {"kind": {"M": "monthly", "K": "keys"}}
