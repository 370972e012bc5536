"""From the ids and filters that a person gives to the things they mean."""

from __future__ import annotations

from collections.abc import Sequence

from tallyport.adapters.pack_loader import PackSource, find_pack
from tallyport.adapters.readers.formats import TABLE_FORMATS
from tallyport.app.store.lookups import files_of, find, find_partner, newest_first, versions_of
from tallyport.app.store.models import Dataset, Delivery, Edition, File, Version
from tallyport.app.store.packs import known_packs
from tallyport.core.errors import UsageError
from tallyport.core.states import PASSED, STOPPED, FileState, VersionState


def select_pack(reference: str) -> PackSource:
    """A pack file that has been used here also goes by its name."""
    try:
        return find_pack(reference)
    except UsageError:
        if used := known_packs().get(reference):
            return used
        raise


def select_files(ids: Sequence[str], *, pack: str | None, partner: str | None) -> list[File]:
    if bool(ids) == bool(pack or partner):
        raise UsageError("Name the files either by id, or with --pack or --partner.")
    if ids:
        return list(dict.fromkeys(file for ref in ids for file in files_of(find(ref))))
    files = File.objects.defer("page_draft").order_by("id")
    if pack:
        files = files.filter(delivery__pack=select_pack(pack).name)
    if partner:
        files = files.filter(delivery__partner=find_partner(partner))
    return list(files)


def select_stopped(ids: Sequence[str]) -> list[File]:
    """Files named outright, the failed ones of a delivery, or with no ids every failed file."""
    if not ids:
        return list(File.objects.filter(state=FileState.FAILED).order_by("id"))
    files = select_files(ids, pack=None, partner=None)
    return [file for file in files if file.ref in ids or file.state == FileState.FAILED]


def select_table(ref: str) -> File | None:
    """A spreadsheet by its own id; of a dataset or edition, its first held file or its last."""
    subject = find(ref)
    if isinstance(subject, File):
        file = subject.duplicate_of or subject
        is_read = (
            file.reading and file.reading.format in TABLE_FORMATS and file.state not in STOPPED
        )
        return file if is_read else None
    if not isinstance(subject, Dataset | Edition) or not (files := files_of(subject)):
        return None
    return next((file for file in files if file.state == FileState.NEEDS_REVIEW), files[-1])


def select_version(ref: str) -> Version:
    """Of a record: the newest that is held, or else the published one, or else the newest."""
    subject = find(ref)
    if isinstance(subject, Version):
        return subject
    if isinstance(subject, Delivery | Dataset | Edition):
        raise UsageError(f"{ref} is no record. Give the id of one of its records or files.")
    if isinstance(subject, File):
        return _only_version(subject)
    versions = newest_first(subject.versions.all())
    held = versions.filter(state=VersionState.NEEDS_REVIEW).first()
    return held or versions.filter(state__in=PASSED).first() or versions[0]


def _only_version(file: File) -> Version:
    versions = list(versions_of(file))
    if not versions:
        raise UsageError(f"{file.ref} is {file.state} and has no record to review.")
    if len(versions) > 1:
        ids = ", ".join(version.record.ref for version in versions)
        raise UsageError(f"{file.ref} holds several records. Name one of them: {ids}.")
    return versions[0]
