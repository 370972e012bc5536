from contextlib import nullcontext

import pytest

from tallyport.evals.meters import RememberingReaders


@pytest.fixture(autouse=True)
def requests(readers, monkeypatch):
    """What evals ask of the tests' one reader, which spares starting others."""
    asked = []

    def call(_, request):
        asked.append(request)
        return readers._call(request)

    monkeypatch.setattr(RememberingReaders, "_call", call)
    return asked


@pytest.fixture
def clerk(analyst, readers, monkeypatch):
    """Sends notices down the line without the queue."""
    for name in ("app.actions.rerun.shared_readers", "app.replay.rehearsal.Readers"):
        monkeypatch.setattr(f"tallyport.{name}", lambda: nullcontext(readers))
    analyst.use("notices")
    return analyst
