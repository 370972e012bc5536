"""The jobs that the files' states call for, found one delivery at a time."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tallyport.app.queue.job import Job
from tallyport.app.stages.assemble import ready_pages
from tallyport.app.stages.line import Stage
from tallyport.app.stages.second_reader.postponed import due_again
from tallyport.app.store.models import Consultation, Delivery, File
from tallyport.core.states import UNASSEMBLED, UNREAD, ConsultationState, FileState

NEXT_STAGE: dict[str, Stage] = {
    FileState.RECEIVED: Stage.EXTRACT,
    FileState.EXTRACTED: Stage.NORMALIZE,
    FileState.AWAITING_PAGES: Stage.ASSEMBLE,
    FileState.AWAITING_MODEL: Stage.CONSULT,
    FileState.NORMALIZED: Stage.VALIDATE,
    FileState.VALIDATED: Stage.PUBLISH,
}
_A_PAGE = 64
# DISTINCT would read an index entry for each file. This hops from one delivery to the next.
_HOPPING = """
WITH RECURSIVE hop(state, delivery) AS (
    SELECT column1, CAST(0 AS bigint) FROM (VALUES {states}) AS states
    UNION ALL
    SELECT state, (
        SELECT delivery_id FROM store_file
        WHERE state = hop.state AND delivery_id > hop.delivery
        ORDER BY state, delivery_id LIMIT 1
    ) FROM hop WHERE delivery IS NOT NULL
)
SELECT state, delivery FROM hop WHERE delivery > 0
""".format(states=", ".join(f"('{state}')" for state in NEXT_STAGE))


@dataclass(frozen=True, slots=True)
class Pile:
    """The files of one delivery that wait for one stage."""

    stage: Stage
    state: str | None
    """None for files at rest, about which a model is to be asked again."""
    delivery: int
    partner: int
    pack: str
    is_awaited: bool

    def jobs(self) -> Iterator[Job]:
        """The oldest first. Only as many are fetched as are taken."""
        rows = self._files().filter(delivery=self.delivery).order_by("id")
        size, last = 1 if self.stage is Stage.ASSEMBLE else _A_PAGE, 0
        while True:
            page = list(rows.filter(id__gt=last).values_list("id", "revision")[:size])
            yield from (Job(self.stage, *file) for file in page)
            if len(page) < _A_PAGE:
                return
            last = page[-1][0]

    def _files(self) -> QuerySet[File]:
        files = File.objects.filter(state=self.state) if self.state else due_again(timezone.now())
        match self.stage:
            case Stage.ASSEMBLE:
                return ready_pages()
            case Stage.LOOK_AHEAD:
                return files.filter(consultation__state=ConsultationState.AHEAD)
            case Stage.CONSULT:
                # One job for each document, by its oldest file.
                earlier = files.filter(consultation=OuterRef("consultation"), id__lt=OuterRef("id"))
                return files.filter(~Exists(earlier))
            case Stage.VALIDATE:
                # A page's checks ask what the partner's other documents are like.
                unassembled = File.objects.filter(delivery=self.delivery, state__in=UNASSEMBLED)
                return files.filter(
                    Q(table__isnull=True, page_draft__isnull=True)
                    | Q(~Exists(unassembled), table__isnull=True)
                    | Q(~Exists(self._ahead_of_a_table()), table__isnull=False)
                )
        return files

    def _ahead_of_a_table(self) -> QuerySet[File]:
        """A dataset is checked whole and against the one before it, so a partner's go in turn."""
        as_of = OuterRef("table__dataset__as_of")
        earlier = Q(table__dataset__as_of__lt=as_of) | Q(
            table__dataset=OuterRef("table__dataset"), id__lt=OuterRef("id")
        )
        return File.objects.filter(
            Q(state__in=UNREAD, delivery=self.delivery)
            | Q(state__in=UNREAD, table__isnull=False)
            | Q(state=FileState.VALIDATED, table__isnull=False)
            | Q(earlier, state=FileState.NORMALIZED),
            delivery__partner=self.partner,
            delivery__pack=self.pack,
        )


def due_piles(*, first: Collection[int] = ()) -> list[Pile]:
    """The oldest delivery first. Those in `first` count as awaited."""
    with connection.cursor() as cursor:
        cursor.execute(_HOPPING)
        present: set[tuple[str, int]] = set(cursor.fetchall())
    reading = {delivery for state, delivery in present if state in UNREAD}
    found: list[tuple[int, Stage, str | None]] = [
        (delivery, NEXT_STAGE[state], state)
        for state, delivery in present
        if state != FileState.AWAITING_PAGES or delivery not in reading
    ]
    now = timezone.now()
    if Consultation.objects.filter(state=ConsultationState.AHEAD).exists():
        pages = FileState.AWAITING_PAGES
        found += [(one, Stage.LOOK_AHEAD, pages) for state, one in present if state == pages]
    if Consultation.objects.filter(state=ConsultationState.POSTPONED, retry_at__lte=now).exists():
        again = due_again(now).values_list("delivery", flat=True).distinct()
        found += [(delivery, Stage.CONSULT, None) for delivery in again]
    deliveries = Delivery.objects.only("partner", "pack", "awaited_until")
    cards = deliveries.in_bulk({delivery for delivery, _, _ in found})
    piles = []
    for delivery, stage, state in sorted(found, key=lambda one: one[:2]):
        if card := cards.get(delivery):
            is_awaited = delivery in first or now < (card.awaited_until or now)
            piles.append(Pile(stage, state, delivery, card.partner_id, card.pack, is_awaited))
    return piles


def due_jobs(*, per_stage: int) -> list[Job]:
    """For those who do the jobs themselves, one after another."""
    piles = sorted(due_piles(), key=lambda pile: not pile.is_awaited)
    return [
        job
        for stage in Stage
        for job in islice((j for p in piles if p.stage is stage for j in p.jobs()), per_stage)
    ]
