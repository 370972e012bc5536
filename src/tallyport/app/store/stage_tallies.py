"""Counting each stage's jobs by how they ended and how long they took."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error
from django.db.models import F

from tallyport.app.store.models import StageTally
from tallyport.app.store.outages import outage_in
from tallyport.app.store.transitions import Work
from tallyport.core.errors import TransitionError
from tallyport.core.problems import RefusedError

BOUNDS = (0.05, 0.25, 1.0, 2.5, 5.0, 10.0, 30.0, 120.0, float("inf"))
"""In seconds. Stored tallies name them by position."""


@contextmanager
def tallied(stage: str, *, work: Work) -> Iterator[None]:
    try:
        yield
    except TransitionError:
        # Someone else moved the file first, so this job came to nothing.
        raise
    except RefusedError:
        _add(stage, StageTally.Outcome.REFUSED, work=work)
        raise
    except Exception as error:
        if not outage_in(error):
            _add(stage, StageTally.Outcome.FAILED, work=work)
        raise
    _add(stage, StageTally.Outcome.DONE, work=work)


def _add(stage: str, outcome: str, *, work: Work) -> None:
    seconds = max((work.clock() - work.started).total_seconds(), 0)
    bucket = bisect_left(BOUNDS, seconds)
    tally = StageTally.objects.filter(stage=stage, outcome=outcome, bucket=bucket)
    # A count that cannot be stored must not change how the job ended.
    with suppress(Error):
        while not tally.update(jobs=F("jobs") + 1, seconds=F("seconds") + seconds):
            StageTally.objects.get_or_create(stage=stage, outcome=outcome, bucket=bucket)
