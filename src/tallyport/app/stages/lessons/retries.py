"""The files that a lesson may change: noting them, and sending on those that it does."""

from __future__ import annotations

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from tallyport.adapters.readers.pool import Readers
from tallyport.app.models.policy import Policy
from tallyport.app.stages.decided import decided_versions
from tallyport.app.stages.normalize import part_of, read_drafts
from tallyport.app.stages.progress import move_file
from tallyport.app.stages.second_reader.wanted import policy_in_force
from tallyport.app.stages.versions import ADDED_BY, retire
from tallyport.app.store.designs import designs_of, number_of, trait_of
from tallyport.app.store.lookups import pack_of, pages_of, versions_of
from tallyport.app.store.models import File, Lesson, Retry, Version
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.changes import Cause
from tallyport.core.draft import Draft
from tallyport.core.plain import dump_draft
from tallyport.core.states import (
    FINISHED,
    IN_PROGRESS,
    LIVE,
    PASSED,
    ConsultationState,
    Event,
    FileState,
)
from tallyport.core.verdict import is_held, needs_a_second_reader
from tallyport.documents.learning import design_of
from tallyport.documents.learning.reading import design_for
from tallyport.documents.learning.sheet import Sheet


def try_held_again(lesson: Lesson) -> None:
    """Also those on their way, which may have been read a moment before the lesson."""
    files = _files(lesson).filter(state__in=IN_PROGRESS | {FileState.NEEDS_REVIEW})
    due = Retry.objects.filter(sent_at=None).values("file")
    ids = files.exclude(pk__in=due).values_list("pk", flat=True)
    Retry.objects.bulk_create(Retry(lesson=lesson, file_id=file) for file in ids)


def recall(lesson: Lesson, *, because_of: Lesson) -> None:
    """What was read with the layout while `because_of` was part of it."""
    read = Version.objects.filter(
        id__gt=because_of.last_version,
        state__in=LIVE,
        traits__name=trait_of(because_of.number or 0),
    )
    files = _files(lesson).filter(
        Q(pk__in=read.values("document__first_file")) | Q(state__in=IN_PROGRESS)
    )
    ids = list(files.values_list("pk", flat=True))
    Retry.objects.filter(sent_at=None, file__in=files).delete()
    Retry.objects.bulk_create(Retry(lesson=lesson, file_id=file, is_recall=True) for file in ids)


def retry(due: Retry, *, readers: Readers, work: Work) -> None:
    """The file is tried first, so that one which would gain nothing is left as it is."""
    file, version = due.file, _open_version(due)
    drafts = _tried(version, file=file, readers=readers) if version else None
    with partner_transaction(file.delivery.partner_id):
        if not File.objects.filter(pk=file.pk, revision=file.revision).exists():
            return
        # A person may have decided its record while it was being tried.
        version = _open_version(due)
        if not version or drafts is None or not _gains(due, version, drafts):
            Retry.objects.filter(pk=due.pk).delete()
            return
        reason = "a lesson was undone" if due.is_recall else "a layout was learnt"
        if version.state in PASSED and not _still_passes(version, drafts):
            retire(version, Event.WITHDRAW, work=work, reason=reason, cause=Cause.CORRECTION)
        for page in pages_of(version.document):
            if page.state in FINISHED:
                move_file(page, Event.EXTRACT, work=work, reason=reason)
        Retry.objects.filter(pk=due.pk).update(sent_at=work.clock())


def _files(lesson: Lesson) -> QuerySet[File]:
    return File.objects.filter(
        delivery__partner=lesson.partner_id, delivery__pack=lesson.pack, table=None
    )


def _open_version(due: Retry) -> Version | None:
    """Its only record, as a layout reads no other kind of file, unless a person has ruled on it."""
    file = due.file
    takes = FINISHED if due.is_recall else {FileState.NEEDS_REVIEW}
    if file.state not in takes or not file.document or file.document.first_file_id != file.pk:
        return None
    versions = list(versions_of(file)[:2])
    if len(versions) != 1 or versions[0].state not in LIVE or ADDED_BY in versions[0].draft:
        return None
    return None if decided_versions(file).exists() else versions[0]


def _tried(version: Version, *, file: File, readers: Readers) -> list[Draft] | None:
    """None if no layout has to do with it, which takes far less time to tell than to read it."""
    parts = [part_of(page, readers=readers) for page in pages_of(version.document)]
    designs = designs_of(version.record.partner_id, version.record.pack)
    if number_of(version) or design_for(Sheet(parts), designs, pack=pack_of(file)):
        return read_drafts(parts, file=file)
    return None


def _gains(due: Retry, version: Version, drafts: Sequence[Draft]) -> bool:
    file, pack = due.file, pack_of(due.file)
    if [dump_draft(draft, pack.schema) for draft in drafts] == [version.draft]:
        return False
    if due.is_recall and number_of(version):
        return True
    if version.state in PASSED or not (number_of(version) or any(map(design_of, drafts))):
        return False
    policy, asked = policy_in_force(file.delivery.partner), file.consultation
    if policy is Policy.NEVER and not asked:
        return True
    # A model is shown whatever is held, and what it would be shown anyway is free only if cached.
    is_shown_anyway = policy is Policy.ALWAYS or bool(asked and asked.asked_by)
    is_cached = bool(asked and asked.state == ConsultationState.ANSWERED)
    passes = not needs_a_second_reader(drafts, pack)
    return passes and (is_cached or not is_shown_anyway)


def _still_passes(version: Version, drafts: Sequence[Draft]) -> bool:
    pack = pack_of(version.document.first_file)
    return any(
        dump_draft(draft, pack.schema)["values"] == version.draft["values"]
        and not is_held(draft, pack)
        for draft in drafts
    )
