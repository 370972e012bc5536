"""Some rows, with every row that cannot stand without them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import SET_NULL, ForeignObjectRel, Model, QuerySet
from django.utils import timezone

from tallyport.app.store import models
from tallyport.app.store.batches import batched
from tallyport.app.upkeep.census import blob_named, needs
from tallyport.app.upkeep.sweeping import GIVEN_UP

M = TypeVar("M", bound=Model)

_AT_ONCE = 500
_WHOLES: dict[type[Model], tuple[str, type[Model]]] = {
    models.Share: ("edition", models.Edition),
    models.Part: ("document", models.Document),
}
"""What would tell a lie without one of its parts."""


def references_to(model: type[Model]) -> list[ForeignObjectRel]:
    fields = model._meta.get_fields(include_hidden=True)
    return [field for field in fields if isinstance(field, ForeignObjectRel)]


class Removal:
    """It follows the references itself, so a new model is covered by its foreign key."""

    def __init__(self) -> None:
        self.ids: dict[type[Model], set[Any]] = defaultdict(set)

    def add(self, model: type[Model], ids: Iterable[Any]) -> None:
        queue = [(model, set(ids))]
        while queue:
            model, found = queue.pop()
            new = found - self.ids[model]
            self.ids[model] |= new
            for batch in _batches(new):
                for reference in references_to(model):
                    if reference.on_delete is not SET_NULL:
                        ids = _referring(reference, batch).values_list("pk", flat=True)
                        queue.append((reference.related_model, set(ids)))
                if model in _WHOLES:
                    field, whole = _WHOLES[model]
                    parts = model._base_manager.filter(pk__in=batch)
                    queue.append((whole, set(parts.values_list(field, flat=True))))

    def rows(self, model: type[M]) -> Iterator[QuerySet[M]]:
        return (model._base_manager.filter(pk__in=batch) for batch in _batches(self.ids[model]))

    def values(self, model: type[Model], column: str) -> set[Any]:
        return {one for rows in self.rows(model) for one in rows.values_list(column, flat=True)}

    def carry_out(self) -> None:
        """Call it in a transaction. The blobs are marked in the same one, for the next sweep."""
        hashes = self.values(models.File, "sha256") - {""}
        consultations = self.values(models.File, "consultation") - {None}
        give_up(hashes | {blob_named(need.name).key for need in needs(self.rows)})
        # References are checked when the transaction ends, so the order does not matter.
        for model, ids in list(self.ids.items()):
            for batch in _batches(ids):
                for reference in references_to(model):
                    if reference.on_delete is SET_NULL:
                        _referring(reference, batch).update(**{reference.field.name: None})
                model._base_manager.filter(pk__in=batch)._raw_delete(DEFAULT_DB_ALIAS)
        for batch in _batches(consultations):
            models.Consultation.objects.filter(pk__in=batch, files=None).delete()
        for batch in _batches(hashes):
            shared = models.File.objects.filter(sha256__in=batch).values("sha256")
            models.Reading.objects.filter(sha256__in=batch).exclude(sha256__in=shared).delete()


def give_up(keys: Iterable[str]) -> None:
    now = timezone.now()
    pins = (models.Pin(key=key, partner=GIVEN_UP, until=now) for key in keys if key)
    models.Pin.objects.bulk_create(pins, _AT_ONCE, ignore_conflicts=True)


def _referring(reference: ForeignObjectRel, ids: list[Any]) -> QuerySet[Any]:
    rows = reference.field.model._base_manager
    return rows.filter(**{f"{reference.field.name}__in": ids})


def _batches(ids: Iterable[Any]) -> Iterator[list[Any]]:
    return batched(sorted(ids), _AT_ONCE)
