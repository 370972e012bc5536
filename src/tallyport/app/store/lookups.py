"""Questions that stages, actions and reports all ask."""

from __future__ import annotations

import re

from django.db.models import Exists, OuterRef, QuerySet

from tallyport.adapters.pack_loader import PackSource, load_pack
from tallyport.app.store.models import (
    Dataset,
    Delivery,
    Document,
    Edition,
    File,
    Partner,
    Record,
    Version,
)
from tallyport.core.errors import UsageError
from tallyport.core.pack import Pack
from tallyport.core.settings import Settings, settings_from

Subject = File | Record | Version | Dataset | Edition | Delivery
_KINDS: dict[str, type[Subject]] = {
    kind.prefix: kind for kind in (File, Record, Version, Dataset, Edition, Delivery)
}


def find(ref: str) -> Subject:
    parsed = re.fullmatch(rf"([{''.join(_KINDS)}])_([0-9]{{1,18}})", ref.strip())
    if not parsed:
        raise UsageError(
            f'"{ref}" is not an id. Ids look like f_12 (a file), r_7 (a record), '
            "v_9 (a version), t_2 (a dataset), e_5 (an edition of one) or d_3 (a delivery)."
        )
    kind = _KINDS[parsed[1]]
    subject = kind.objects.filter(pk=int(parsed[2])).first()
    if subject is None:
        raise UsageError(f"There is no {kind.__name__.lower()} {ref}.")
    return subject


def find_partner(slug: str) -> Partner:
    partner = Partner.objects.filter(slug=slug.strip().lower()).first()
    if partner is None:
        raise UsageError(f'There is no partner "{slug}".')
    return partner


def files_of(subject: Subject) -> list[File]:
    """For a record, the files of its newest version, and likewise for a dataset."""
    if isinstance(subject, File):
        return [subject]
    if isinstance(subject, Delivery):
        return list(subject.files.order_by("id"))
    if isinstance(subject, Dataset | Edition):
        edition = subject if isinstance(subject, Edition) else subject.editions.last()
        return [share.table.file for share in edition.shares.all()] if edition else []
    version = subject if isinstance(subject, Version) else newest_first(subject.versions.all())[0]
    return pages_of(version.document)


def pages_of(document: Document) -> list[File]:
    return [part.file for part in document.parts.select_related("file")]


def pack_of(file: File) -> Pack:
    return load_pack(PackSource(file.delivery.pack, file.delivery.pack_text))


def settings_of(partner: Partner, pack: Pack) -> Settings:
    return settings_from(pack.schema.settings, partner.settings.get(pack.name, {}))


def newest_first(versions: QuerySet[Version]) -> QuerySet[Version]:
    return versions.order_by("-document__rank", "-id")


def latest_versions() -> QuerySet[Version]:
    """One for each record in a document: a person's change adds a version in the same place."""
    later = Version.objects.filter(
        document=OuterRef("document"), position=OuterRef("position"), id__gt=OuterRef("id")
    )
    return Version.objects.filter(~Exists(later))


def versions_of(file: File) -> QuerySet[Version]:
    """What the file was last read as."""
    if file.document_id is None:
        return Version.objects.none()
    return latest_versions().filter(document=file.document_id).order_by("position")
