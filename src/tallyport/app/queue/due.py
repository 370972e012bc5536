"""The jobs that the files' states call for."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Case, Exists, Min, OuterRef, Q, QuerySet, When

from tallyport.app.stages.assemble import ready_pages
from tallyport.app.stages.line import Stage
from tallyport.app.store.models import File
from tallyport.core.states import UNREAD, FileState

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
    unassembled = File.objects.filter(
        delivery=OuterRef("delivery"), state__in={*UNREAD, FileState.AWAITING_PAGES}
    )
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
    ]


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
