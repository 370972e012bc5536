"""Files that are out to exhaust a reader are refused by their cause, and odd ones are read."""

from decimal import Decimal

import pytest

import tallyport
from tallyport.adapters.readers import limits
from tallyport.adapters.readers.pool import Readers
from tests.bad_inputs.bombs import CASES
from tests.bad_inputs.bombs.case import HELD, NOTHING, READ
from tests.tables.driver import AMOUNTS, AS_OF

pytestmark = pytest.mark.thorough


def outcome_of(path, pack):
    try:
        records = tallyport.extract(
            path, pack, country="BR", as_of=AS_OF if pack == "receivables" else None
        )
    except tallyport.RefusedError as refusal:
        assert ". " in refusal.message, "it gives no way out"
        return refusal.code
    if not records:
        return NOTHING
    if pack == "tours" and not any(record.passed for record in records):
        return HELD
    assert [record.values["amount"] for record in records] == list(map(Decimal, AMOUNTS))
    assert not any(record.problems for record in records)
    return READ


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if not case.is_heavy])
def test_what_becomes_of(name, tmp_path):
    case, path = CASES[name], tmp_path / "file"
    path.write_bytes(case.make())
    assert outcome_of(path, case.pack) == case.outcome
    path.unlink()


def test_a_file_that_passes_the_full_memory_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMORY_BYTES", 250 * limits.MB)
    (tmp_path / "file").write_bytes(CASES["xlsx with one long string everywhere"].make())
    with (
        Readers(memory_bytes=limits.MAX_MEMORY_BYTES) as small,
        pytest.raises(tallyport.RefusedError, match="more than 250 MB of memory"),
    ):
        small.read_book(tmp_path / "file")
