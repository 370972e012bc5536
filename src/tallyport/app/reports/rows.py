"""Versions as the rows of an export or of the review list."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from datetime import datetime

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet

from tallyport.app.store.confirming import awaiting_reconfirmation
from tallyport.app.store.lookups import latest_versions, pack_of
from tallyport.app.store.models import Part, Version
from tallyport.app.store.spot_checks import offered_versions
from tallyport.core.plain import Json, load_values
from tallyport.core.states import VersionState


def published_rows(*, pack: str, partner: str | None) -> Iterator[Json]:
    published = Version.objects.filter(state=VersionState.PUBLISHED).order_by("record")
    return map(version_row, _listed(published, pack=pack, partner=partner))


def latest_rows(*, pack: str, partner: str | None) -> Iterator[Json]:
    """Each file's latest reading, whatever became of it."""
    current = latest_versions().filter(document=F("document__first_file__document"))
    in_order = current.order_by("document__first_file", "position")
    return map(version_row, _listed(in_order, pack=pack, partner=partner))


def newest_held() -> QuerySet[Version]:
    """Of each record's held versions, the one that its page shows."""
    held = Version.objects.filter(state=VersionState.NEEDS_REVIEW)
    rank = OuterRef("document__rank")
    newer = held.filter(
        Q(document__rank__gt=rank) | Q(document__rank=rank, id__gt=OuterRef("id")),
        record=OuterRef("record"),
    )
    return held.filter(~Exists(newer))


def held_rows(*, pack: str | None, partner: str | None) -> Iterator[Json]:
    held = Version.objects.filter(state=VersionState.NEEDS_REVIEW)
    in_order = held.order_by("document__first_file", "position")
    return map(review_row, _listed(in_order, pack=pack, partner=partner))


def rows_to_reconfirm(*, now: datetime, pack: str | None, partner: str | None) -> Iterator[Json]:
    due = Version.objects.filter(pk__in=awaiting_reconfirmation(now).values("published"))
    return map(review_row, _listed(due.order_by("record"), pack=pack, partner=partner))


def rows_to_check(*, pack: str | None, partner: str | None) -> Iterator[Json]:
    return map(review_row, _listed(offered_versions().order_by("id"), pack=pack, partner=partner))


def version_row(version: Version) -> Json:
    first_file = version.document.first_file
    # PostgreSQL does not keep the order of keys.
    in_order = {name: version.data.get(name) for name in pack_of(first_file).schema.fields}
    return {
        "id": version.record.ref,
        "version": version.ref,
        "partner": version.record.partner.slug,
        "file": first_file.name,
        "files": [part.file.name for part in version.document.parts.all()],
        "state": version.state,
        "data": in_order,
        "problems": version.problems,
        "evidence": version.evidence,
    }


def review_row(version: Version) -> Json:
    return {
        **version_row(version),
        "pack": version.record.pack,
        "summary": summary(version),
        "file_id": version.document.first_file.ref,
        "proofs": version.proofs,
        "accepted": version.accepted,
    }


def summary(version: Version, *, without: Collection[str] = ()) -> str:
    pack = pack_of(version.document.first_file)
    data = {name: value for name, value in version.data.items() if name not in without}
    return pack.describe(load_values(data, pack.schema))


def name_of(version: Version, *, personal: bool = True) -> dict[str, str]:
    """The record's first field names it, and the rest of the pack's summary tells it apart."""
    schema = pack_of(version.document.first_file).schema
    first, hidden = next(iter(schema.fields)), () if personal else schema.personal
    title = version.data.get(first)
    title = title if isinstance(title, str) and first not in hidden else ""
    rest = summary(version, without=hidden).removeprefix(title).lstrip(", ")
    return {"title": title, "detail": rest}


def _listed(
    versions: QuerySet[Version], *, pack: str | None, partner: str | None
) -> Iterator[Version]:
    if pack:
        versions = versions.filter(record__pack=pack)
    if partner:
        versions = versions.filter(record__partner__slug=partner)
    parts = Part.objects.select_related("file").defer("file__page_draft")
    return (
        versions.select_related("record__partner", "document__first_file__delivery")
        .defer("draft", "document__first_file__page_draft")
        .prefetch_related(Prefetch("document__parts", parts))
        .iterator(chunk_size=200)
    )
