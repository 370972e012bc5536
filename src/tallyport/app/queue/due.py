"""The jobs that the files' states call for."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Case, Exists, Min, OuterRef, Q, QuerySet, When
from django.utils import timezone

from tallyport.app.stages.assemble import ready_pages
from tallyport.app.stages.line import CONSULTS_AT_ONCE, Stage
from tallyport.app.stages.second_reader.postponed import due_again
from tallyport.app.store.models import Consultation, File
from tallyport.core.states import UNASSEMBLED, UNREAD, ConsultationState, FileState

_NEXT: dict[str, Stage] = {
    FileState.RECEIVED: Stage.EXTRACT,
    FileState.EXTRACTED: Stage.NORMALIZE,
    FileState.AWAITING_PAGES: Stage.ASSEMBLE,
    FileState.NORMALIZED: Stage.VALIDATE,
    FileState.VALIDATED: Stage.PUBLISH,
}


@dataclass(frozen=True, slots=True)
class Job:
    stage: Stage
    file_id: int
    revision: int

    def id(self, attempt: int) -> str:
        return f"{self.stage}-f_{self.file_id}-{self.revision}-{attempt}"


def due_jobs(*, per_stage: int, first: Collection[int]) -> list[Job]:
    """The oldest of each stage, those of the `first` deliveries ahead of the others."""
    leaders = ready_pages().values("delivery__partner", "delivery__pack").annotate(first=Min("id"))
    unassembled = File.objects.filter(delivery=OuterRef("delivery"), state__in=UNASSEMBLED)
    conditions: dict[str, Q] = {
        FileState.AWAITING_PAGES: Q(id__in=leaders.values("first")),
        # A page's checks ask what the partner's other documents are like.
        FileState.NORMALIZED: Q(table__isnull=True, page_draft__isnull=True)
        | Q(~Exists(unassembled), table__isnull=True)
        | Q(~Exists(_ahead_of_a_table()), table__isnull=False),
    }
    present = File.objects.filter(state__in=_NEXT).values_list("state", flat=True).distinct()
    order = Case(When(delivery__in=first, then=0), default=1)
    return [
        Job(_NEXT[state], file_id, revision)
        for state in list(present)
        for file_id, revision in File.objects.filter(conditions.get(state, Q()), state=state)
        .order_by(order, "id")
        .values_list("id", "revision")[:per_stage]
    ] + _for_models(most=CONSULTS_AT_ONCE + per_stage, order=order)


def _for_models(*, most: int, order: Case) -> list[Job]:
    """One job for each document, by its oldest file."""
    waiting = {
        ConsultationState.WANTED: lambda: File.objects.filter(state=FileState.AWAITING_MODEL),
        ConsultationState.AHEAD: lambda: File.objects.filter(
            state=FileState.AWAITING_PAGES, consultation__state=ConsultationState.AHEAD
        ),
        ConsultationState.POSTPONED: lambda: due_again(timezone.now()),
    }
    open_ones = Consultation.objects.filter(state__in=waiting)
    jobs = []
    for state in list(open_ones.values_list("state", flat=True).distinct()):
        stage = Stage.LOOK_AHEAD if state == ConsultationState.AHEAD else Stage.CONSULT
        leaders = (
            waiting[ConsultationState(state)]().values("consultation").annotate(first=Min("id"))
        )
        files = File.objects.filter(id__in=leaders.values("first")).order_by(order, "id")
        jobs += [Job(stage, *file) for file in files.values_list("id", "revision")[:most]]
    return jobs


def _ahead_of_a_table() -> QuerySet[File]:
    """A dataset is checked whole and against the one before it, so a partner's go in turn."""
    as_of = OuterRef("table__dataset__as_of")
    earlier = Q(table__dataset__as_of__lt=as_of) | Q(
        table__dataset=OuterRef("table__dataset"), id__lt=OuterRef("id")
    )
    return File.objects.filter(
        Q(state__in=UNREAD, delivery=OuterRef("delivery"))
        | Q(state__in=UNREAD, table__isnull=False)
        | Q(state=FileState.VALIDATED, table__isnull=False)
        | Q(earlier, state=FileState.NORMALIZED),
        delivery__partner=OuterRef("delivery__partner"),
        delivery__pack=OuterRef("delivery__pack"),
    )
