"""Whose job goes next: what a person is waiting for, and then each partner in turn."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from itertools import count

from tallyport.app.queue.due import Pile
from tallyport.app.queue.job import Job
from tallyport.app.stages.line import Stage
from tallyport.app.store.models import File


class Turns:
    """One worker's memory of whom it has served in one lane."""

    def __init__(self) -> None:
        self._served: dict[int, int] = {}
        self._tickets = count(1)

    def order(self, piles: Iterable[Pile], *, busy: Collection[Job]) -> Iterator[Job]:
        """Without the `busy` ones. A partner has had its turn once its job is taken from here."""
        groups: dict[bool, dict[int, list[Pile]]] = {
            is_awaited: defaultdict(list) for is_awaited in (True, False)
        }
        for pile in piles:
            groups[pile.is_awaited][pile.partner].append(pile)
        assembling = _assembling(busy)
        for group in groups.values():
            partners = sorted(group, key=lambda partner: self._served.get(partner, 0))
            line = deque((one, _free_jobs(group[one], busy, assembling)) for one in partners)
            while line:
                partner, jobs = line.popleft()
                if job := next(jobs, None):
                    self._served[partner] = next(self._tickets)
                    line.append((partner, jobs))
                    yield job


def _assembling(busy: Collection[Job]) -> set[tuple[int, str]]:
    files = File.objects.filter(pk__in=[j.file_id for j in busy if j.stage is Stage.ASSEMBLE])
    return set(files.values_list("delivery__partner", "delivery__pack"))


def _free_jobs(
    piles: list[Pile], busy: Collection[Job], assembling: set[tuple[int, str]]
) -> Iterator[Job]:
    """One job assembles all of a partner's pages, so a second would only wait in its place."""
    for pile in piles:
        is_assembly, pages = pile.stage is Stage.ASSEMBLE, (pile.partner, pile.pack)
        if is_assembly and pages in assembling:
            continue
        for job in pile.jobs():
            if job not in busy:
                if is_assembly:
                    assembling.add(pages)
                yield job
