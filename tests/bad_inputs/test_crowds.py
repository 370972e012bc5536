"""A pack's rules refuse what is past their limits, and below them work in step with the file."""

import cProfile
import pstats

import pytest

import tallyport
from tallyport.core.pack import Sender
from tallyport.documents import limits
from tallyport.documents.learning import read_document
from tallyport.tables import limits as table_limits
from tests.bad_inputs.bombs import crowds
from tests.documents.claims.bills import BILLS
from tests.pages import part
from tests.tables.driver import AS_OF, TAPE

MONTHS = "Contrato;Cliente;01/2027;02/2027\nC-1;Ana;10,00;10,00\nC-2;Rui;20,00;20,00\n"


def extract(tmp_path, content, pack="tours"):
    (tmp_path / "file").write_bytes(content)
    as_of = AS_OF if pack == "receivables" else None
    return tallyport.extract(tmp_path / "file", pack, country="BR", as_of=as_of)


def calls_of(work):
    profile = cProfile.Profile()
    profile.runcall(work)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    ("limit", "most", "cause"),
    [
        ("MAX_LINES", 25, "lines and cells"),
        ("MAX_VALUES", 25, "prices or dates"),
        ("MAX_VALUES_ON_A_PAGE", 25, "prices or dates on page 1"),
        ("MAX_IN_A_ROW", 4, "cells side by side"),
        ("MAX_IN_A_COLUMN", 6, "figures in one column"),
    ],
)
def test_a_document_is_read_up_to_a_limit(limit, most, cause, tmp_path, monkeypatch):
    content = crowds.grid(crowds.price, columns=4, rows=6)
    monkeypatch.setattr(limits, limit, most)
    assert len(extract(tmp_path, content)) == 1

    monkeypatch.setattr(limits, limit, most - 1)
    with pytest.raises(tallyport.RefusedError, match=f"too many {cause}: .* Send it as"):
        extract(tmp_path, content)


def test_lines_that_tours_share_count_once_for_each(tmp_path, monkeypatch):
    def cell(n):
        return crowds.listed(n) if n >= 30 else crowds.word(n) * (n % 3 == 0)

    content = crowds.grid(cell, columns=3, rows=30)
    assert len(extract(tmp_path, content)) == 20

    monkeypatch.setattr(limits, "MAX_LINES", 100)
    with pytest.raises(tallyport.RefusedError, match="that its tours share"):
        extract(tmp_path, content)


@pytest.mark.parametrize(
    ("limit", "most", "cause", "content"),
    [
        ("MAX_TABLES", 2, "tables", crowds.tables(3, columns=4)),
        ("MAX_HEADERS", 5, "different headers", TAPE.encode()),
        ("MAX_COLUMN_PAIRS", 15, "pairs of columns", crowds.tables(2, columns=4)),
        ("MAX_UNPIVOTED_CELLS", 11, "cells once each month", MONTHS.encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_book_is_refused_past_a_limit(limit, most, cause, content, tmp_path, monkeypatch):
    monkeypatch.setattr(table_limits, limit, most)
    with pytest.raises(tallyport.RefusedError, match=f"too many {cause}.* Delete the"):
        extract(tmp_path, content, "receivables")


@pytest.mark.parametrize("cell", [crowds.price, lambda _: "P34,800", crowds.listed])
def test_work_on_tours_grows_with_the_pages(cell, tmp_path):
    def calls(pages):
        content = crowds.grid(cell, columns=3, rows=20, pages=pages)
        return calls_of(lambda: extract(tmp_path, content))

    calls(4)  # Loads the rules.
    assert calls(16) < 4.5 * calls(4)


@pytest.mark.parametrize(
    "page",
    [
        "Extras:\n" + "- free wifi\n" * 40,
        "Mar 5, 2027\n" * 40,
        "Description | Quantity | Amount\n" + "Steel bolt | 2 | 3.00\n" * 40,
    ],
    ids=["list", "dates", "rows"],
)
def test_work_on_a_users_document_grows_with_the_pages(page):
    def calls(pages):
        parts = [part(*[page] * pages, source="text")]
        return calls_of(lambda: read_document(parts, pack=BILLS, sender=Sender(), gazetteer=None))

    calls(1)
    assert calls(12) < 4.5 * calls(3)
