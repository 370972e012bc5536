"""Working out new tapes' figures before anyone asks, so that no page waits for them."""

from __future__ import annotations

from tallyport.app.features.indicators.facts import facts_of
from tallyport.app.features.indicators.tapes import PACK, Tape
from tallyport.app.store.models import Edition
from tallyport.core.states import VersionState


class Ahead:
    def __init__(self) -> None:
        self._done: set[int] = set()

    def work(self) -> None:
        """For each client's latest tape, which takes in those before it."""
        published = Edition.objects.filter(state=VersionState.PUBLISHED, dataset__pack=PACK)
        latest = dict(published.order_by("dataset__as_of").values_list("dataset__partner", "pk"))
        for edition in published.filter(pk__in=set(latest.values()) - self._done):
            self._done.add(edition.pk)
            facts_of(Tape(edition))
