"""The whole story of a file, a record or a delivery."""

from __future__ import annotations

from collections.abc import Iterable

from tallyport.app.reports.outcomes import file_outcome
from tallyport.app.reports.rows import review_row
from tallyport.app.reports.tables import edition_row, rulings_of
from tallyport.app.store.blobs import original_name
from tallyport.app.store.lookups import Subject, files_of
from tallyport.app.store.models import Dataset, Delivery, Edition, File, Record, Version
from tallyport.app.store.storage import storage
from tallyport.core.plain import Json


def story(subject: Subject) -> Json:
    if isinstance(subject, File):
        return _file_story(subject)
    if isinstance(subject, Delivery):
        return _delivery_story(subject)
    if isinstance(subject, Dataset):
        return _dataset_story(subject, subject.editions.all())
    if isinstance(subject, Edition):
        return _dataset_story(subject.dataset, [subject])
    if isinstance(subject, Record):
        return _record_story(subject)
    return _record_story(subject.record, only=subject)


def version_story(version: Version) -> Json:
    decided = ("person", "reason")
    return {
        **review_row(version),
        "candidates": version.draft["candidates"],
        "traits": version.draft["traits"],
        "corrections": list(version.corrections.values("field", "value", "replaced", *decided)),
        "waivers": list(version.waivers.values("code", "message", *decided)),
        "events": _events(version),
    }


def _file_story(file: File) -> Json:
    reading = file.reading
    versions = Version.objects.filter(document__parts__file=file).order_by("id")
    return {
        **file_outcome(file.pk),
        "kind": "file",
        "partner": file.delivery.partner.slug,
        "pack": file.delivery.pack,
        "origin": file.origin,
        "size": file.size,
        "sha256": file.sha256 or None,
        "original": storage.address(original_name(file.sha256)) if file.sha256 else None,
        "format": reading.format if reading else None,
        "pages": reading.pages if reading else None,
        "events": _events(file),
        "versions": list(map(version_story, versions)),
        "editions": list(map(_edition_story, Edition.objects.filter(shares__table__file=file))),
        "rulings": rulings_of([file]),
    }


def _dataset_story(dataset: Dataset, editions: Iterable[Edition]) -> Json:
    files = File.objects.filter(table__dataset=dataset).order_by("id")
    return {
        "id": dataset.ref,
        "kind": "dataset",
        "partner": dataset.partner.slug,
        "pack": dataset.pack,
        "as_of": dataset.as_of.isoformat() if dataset.as_of else None,
        "published": dataset.published.ref if dataset.published else None,
        "files": [{**file_outcome(file.pk), "events": _events(file)} for file in files],
        "editions": list(map(_edition_story, editions)),
        "rulings": rulings_of(files),
    }


def _edition_story(edition: Edition) -> Json:
    return {**edition_row(edition), "events": _events(edition)}


def _record_story(record: Record, *, only: Version | None = None) -> Json:
    versions = [only] if only else list(record.versions.order_by("id"))
    files = dict.fromkeys(file for version in versions for file in files_of(version))
    return {
        "id": record.ref,
        "kind": "record",
        "partner": record.partner.slug,
        "pack": record.pack,
        "published": record.published.ref if record.published else None,
        "files": [{**file_outcome(file.pk), "events": _events(file)} for file in files],
        "versions": list(map(version_story, versions)),
    }


def _delivery_story(delivery: Delivery) -> Json:
    return {
        "id": delivery.ref,
        "kind": "delivery",
        "partner": delivery.partner.slug,
        "pack": delivery.pack,
        "as_of": delivery.as_of.isoformat() if delivery.as_of else None,
        "state": delivery.state,
        "phase": delivery.phase or None,
        "events": _events(delivery),
        "files": [file_outcome(file.pk) for file in files_of(delivery)],
    }


def _events(subject: File | Version | Edition | Delivery) -> list[Json]:
    return [
        {
            "at": event.at.isoformat(timespec="milliseconds"),
            "actor": event.actor,
            "event": event.name,
            "state": event.state,
            "seconds": event.seconds,
            "reason": event.reason,
        }
        for event in subject.events.all()
    ]
