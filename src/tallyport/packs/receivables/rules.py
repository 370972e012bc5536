"""The receivables pack's part in reading and checking a table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import polars as pl

from tallyport.core.problems import Problem
from tallyport.core.settings import Settings
from tallyport.packs.receivables.checks import check_tape
from tallyport.packs.receivables.derived import derive
from tallyport.packs.receivables.guesses import guess_choices
from tallyport.packs.receivables.relations import contracts, instalments
from tallyport.packs.receivables.relations.rivals import prefers
from tallyport.packs.receivables.tax_ids import tidy_tax_ids
from tallyport.tables.findings import Finding
from tallyport.tables.mapping.profile import Profile
from tallyport.tables.rules import Picked, Snapshot, TableRules
from tallyport.tables.vocabulary import load_words

_WEIGHERS = contracts.WEIGHERS | instalments.WEIGHERS


class ReceivablesRules(TableRules):
    def words(self) -> Iterable[Mapping[str, Any]]:
        return load_words("tallyport.packs.receivables")

    def weigh(self, field: str, column: Profile, picked: Picked) -> float | None:
        return _WEIGHERS[field](column, picked) if field in _WEIGHERS else 0.0

    def prefers(self, field: str, one: Profile, other: Profile, picked: Picked) -> bool:
        return prefers(field, one, other, picked)

    def guess_choices(
        self, field: str, words: Mapping[str, set[str]], picked: Picked
    ) -> dict[str, str]:
        return super().guess_choices(field, words, picked) | guess_choices(field, words, picked)

    def tidy(self, field: str, texts: pl.Series, *, country: str | None) -> pl.Series:
        return tidy_tax_ids(texts, country=country) if field == "buyer_tax_id" else texts

    def derive(self, rows: pl.DataFrame) -> tuple[pl.DataFrame, list[Problem]]:
        return derive(rows)

    def check(
        self, current: Snapshot, *, previous: Snapshot | None, settings: Settings
    ) -> Iterator[Finding]:
        return check_tape(current, previous, settings)
