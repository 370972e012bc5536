"""A client's published tapes, and the indicators of each, worked out once."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from tallyport.app.store.blobs import derived_once
from tallyport.app.store.lookups import files_of, pack_of, settings_of
from tallyport.app.store.models import Edition
from tallyport.core.errors import UsageError
from tallyport.core.pack import Pack
from tallyport.core.plain import Json
from tallyport.core.settings import Settings
from tallyport.core.states import VersionState

if TYPE_CHECKING:
    from tallyport.app.features.indicators.analysis import Analysis

PACK = "receivables"


def published_editions(partner: str) -> QuerySet[Edition]:
    """Oldest first."""
    editions = Edition.objects.filter(
        state=VersionState.PUBLISHED, dataset__pack=PACK, dataset__partner__slug=partner
    )
    return editions.select_related("dataset__partner").order_by("dataset__as_of")


@dataclass(frozen=True)
class Tape:
    edition: Edition
    conditions: Mapping[str, str] = field(default_factory=dict)
    """Only the rows with these values count."""

    @property
    def as_of(self) -> date:
        assert self.edition.dataset.as_of
        return self.edition.dataset.as_of

    @cached_property
    def pack(self) -> Pack:
        return pack_of(files_of(self.edition)[-1])

    @cached_property
    def settings(self) -> Settings:
        return settings_of(self.edition.dataset.partner, self.pack)

    @cached_property
    def analysis(self) -> Analysis:
        # On demand: stored figures are printed in less time than polars takes to import.
        from tallyport.app.features.indicators.analysis import Analysis

        return Analysis(self)

    def stored_name(self, *also: object) -> str:
        facts = [self.pack.version, self.conditions, *also]
        variant = hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:24]
        return f"{self.edition.digest}/{variant}"

    def figures(self) -> Json:
        name = f"{self.stored_name(self.settings)}.json"
        stored: Json = json.loads(
            derived_once(name, lambda: json.dumps(self.analysis.figures()).encode())
        )
        return stored

    def earlier(self) -> list[Tape]:
        """Oldest first. Amounts in another currency are never set beside these."""
        editions = published_editions(self.edition.dataset.partner.slug)
        comparable = editions.filter(dataset__as_of__lt=self.as_of, currency=self.edition.currency)
        tapes = [Tape(edition, self.conditions) for edition in comparable]
        return [tape for tape in tapes if not self.conditions or tape.analysis.can_be_filtered()]

    def report(self) -> Json:
        edition = self.edition
        return {
            "partner": edition.dataset.partner.slug,
            "as_of": self.as_of.isoformat(),
            "currency": edition.currency or None,
            "edition": edition.ref,
            **({"where": dict(self.conditions)} if self.conditions else {}),
            **self.figures(),
            **self.notes(),
        }

    def notes(self) -> Json:
        """What a reader of any of its figures should know."""
        edition = self.edition
        return {
            "exclusions": edition.exclusions,
            "waivers": [problem for problem in edition.accepted if problem["kind"] == "conflict"],
            "warnings": edition.warnings,
        }

    def trend(self) -> list[Json]:
        return [{"as_of": t.as_of.isoformat(), **t.figures()} for t in (*self.earlier(), self)]


def find_tape(partner: str, as_of: date | None, conditions: Mapping[str, str]) -> Tape | None:
    editions = published_editions(partner)
    edition = (editions.filter(dataset__as_of=as_of) if as_of else editions).last()
    tape = Tape(edition, conditions) if edition else None
    # Zeros for a misspelt project would pass for figures.
    if tape and conditions and not tape.analysis.has_rows():
        wanted = " and ".join(f'{name} "{value}"' for name, value in conditions.items())
        raise UsageError(f"No row of the tape of {tape.as_of} has {wanted}.")
    return tape
