"""Which of a partner's files may go, once they are older than the retention period."""

from __future__ import annotations

from datetime import datetime

from django.db.models import Exists, Model, OuterRef, Q, QuerySet

from tallyport.app.store import models
from tallyport.app.upkeep.erasing.removal import Removal
from tallyport.core.lessons import LessonState
from tallyport.core.states import IN_PROGRESS, LIVE, FileState, VersionState

_OPEN_FILES = IN_PROGRESS | {FileState.NEEDS_REVIEW, FileState.FAILED}
_STANDING = LIVE - {VersionState.EXPIRED}
_IN_USE: dict[type[Model], Q] = {
    models.File: Q(state__in=_OPEN_FILES),
    models.Version: Q(state__in=_STANDING),
    models.Edition: Q(state__in=LIVE),
    models.Listing: ~Q(fingerprint=""),
    models.Copy: ~Q(planned="", received=""),
    models.Lesson: Q(state__in=(LessonState.WAITING, LessonState.ADOPTED, LessonState.UNDOING)),
    models.Probation: Q(),
    models.ReportVersion: Q(),
    # It stands for the partner's later files too.
    models.Ruling: Q(kind=models.RulingKind.READ, content__has_key="currency"),
}
_OWNERS: tuple[tuple[type[Model], str, type[Model], tuple[type[Model], ...]], ...] = (
    (models.Version, "record", models.Record, (models.Version,)),
    (models.Table, "dataset", models.Dataset, (models.Table, models.Edition)),
)
"""Rows, their reference to an owner, and all that an owner must lose to go too."""


def old_files(partner_id: int, *, before: datetime) -> QuerySet[models.File]:
    """A quick first choice, by what keeps most files."""
    own = models.File.objects.filter(delivery__partner=partner_id).exclude(state__in=_OPEN_FILES)
    file = OuterRef("pk")
    return own.exclude(
        Exists(models.LoggedEvent.objects.filter(file=file, at__gte=before))
        | Exists(models.Version.objects.filter(document__parts__file=file, state__in=_STANDING))
        | Exists(models.Share.objects.filter(table__file=file, edition__state__in=LIVE))
    )


def removal_of(file_id: int, *, before: datetime, at_sources: set[str]) -> Removal | None:
    """None if anything that would have to go with the file is in use, or is not as old."""
    removal = Removal()
    removal.add(models.File, [file_id])
    for kind, field, owner, belongings in _OWNERS:
        for pk in removal.values(kind, field):
            if all(_loses_all(removal, one, {field: pk}) for one in belongings):
                removal.add(owner, [pk])
    tests = _IN_USE | {models.LoggedEvent: Q(at__gte=before)}
    if any(rows.filter(test).exists() for one, test in tests.items() for rows in removal.rows(one)):
        return None
    # A file that its source still lists would be fetched again, and be taken for the newest.
    if removal.values(models.File, "sha256") & at_sources or _has_living_decision(removal):
        return None
    return removal


def _loses_all(removal: Removal, kind: type[Model], owner: dict[str, int]) -> bool:
    return removal.ids[kind].issuperset(
        kind._base_manager.filter(**owner).values_list("pk", flat=True)
    )


def _has_living_decision(removal: Removal) -> bool:
    """A decision is made on one version or file, but holds for its whole record or dataset."""
    records = set().union(
        *(removal.values(kind, "version__record") for kind in (models.Correction, models.Waiver))
    )
    lasting = (models.RulingKind.EXCLUDE, models.RulingKind.INCLUDE, models.RulingKind.WAIVE)
    datasets = {
        dataset
        for rulings in removal.rows(models.Ruling)
        for dataset in rulings.filter(kind__in=lasting).values_list(
            "file__tables__dataset", flat=True
        )
    }
    return bool(
        records - removal.ids[models.Record] or datasets - removal.ids[models.Dataset] - {None}
    )
