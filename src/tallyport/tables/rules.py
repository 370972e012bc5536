"""What a pack knows about its tables beyond its file. A pack with Python overrides this."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tallyport.core.pack import Pack
from tallyport.core.problems import Problem
from tallyport.core.schema import Schema
from tallyport.core.settings import Settings
from tallyport.tables.findings import Finding
from tallyport.tables.mapping.profile import Profile
from tallyport.tables.mapping.wording import Wording
from tallyport.tables.vocabulary import Vocabulary


@dataclass(frozen=True, slots=True)
class Picked:
    """The columns chosen so far."""

    fields: dict[str, Profile]
    groups: list[NDArray[np.int64]]
    """Each row's group, in one or two ways. Empty while the group's key is unknown."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All the rows that a partner sent for one date."""

    rows: pl.DataFrame
    as_of: date | None
    currency: str | None
    fields: frozenset[str]
    """Those that the files have a column for."""


class TableRules:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema

    def words(self) -> Iterable[Mapping[str, Any]]:
        """Vocabulary files of the pack's own."""
        return ()

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.schema, Vocabulary(self.words()))

    @property
    def vocabulary(self) -> Vocabulary:
        return self.wording.vocabulary

    def weigh(self, field: str, column: Profile, picked: Picked) -> float | None:
        """What the values say for the column being this field, up to 1. None rules it out."""
        return 0.0

    def prefers(self, field: str, one: Profile, other: Profile, picked: Picked) -> bool:
        """Whether the relation between two likely columns proves the first to be the field."""
        return False

    def guess_choices(
        self, field: str, words: Mapping[str, set[str]], picked: Picked
    ) -> dict[str, str]:
        """A guess at unknown words, given the choices that each could be the initial of."""
        return {word: next(iter(choices)) for word, choices in words.items() if len(choices) == 1}

    def tidy(self, field: str, texts: pl.Series, *, country: str | None) -> pl.Series:
        """A text field's distinct values in their stored form. Null marks one as unreadable."""
        return texts

    def derive(self, rows: pl.DataFrame) -> tuple[pl.DataFrame, list[Problem]]:
        """Work out fields from helpers. Only what is mapped has a column yet."""
        return rows, []

    def check(
        self, current: Snapshot, *, previous: Snapshot | None, settings: Settings
    ) -> Iterator[Finding]:
        """The pack's own checks. `previous` is the published dataset of the last earlier date."""
        return iter(())


@cache
def rules_of(pack: Pack) -> TableRules:
    own = pack.table_rules()
    return own if isinstance(own, TableRules) else TableRules(pack.schema)
