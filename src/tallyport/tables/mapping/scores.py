"""How well each column fits each field, by its header, its values and the other columns."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tallyport.core.headers import MONTH_HEADER, MONTHS, TITLE
from tallyport.tables.finding.legends import Legend
from tallyport.tables.mapping.choices import Choices
from tallyport.tables.mapping.profile import ORDINAL, Profile, sample_of
from tallyport.tables.rules import Picked, TableRules
from tallyport.tables.table import Table

PROPOSED = 0.35
SURE = 0.7
_TELLING = 0.5
"""Values that count for so much are heard even against a header that names something else."""
_MOST_CHOICE_WORDS = 60


@dataclass(frozen=True, slots=True)
class Score:
    wording: float
    values: float
    """What the values add or take away."""

    @property
    def total(self) -> float:
        # The better the header fits, the less the values have to say between two that both fit.
        in_full = self.wording < SURE or self.values < 0
        return (
            min(self.wording + self.values, max(self.wording, 0.9))
            if in_full
            else self.wording + self.values / 4
        )

    @property
    def is_sure(self) -> bool:
        return (self.wording >= SURE and self.values >= 0) or self.values >= SURE


class Scorer:
    def __init__(self, table: Table, rules: TableRules, legend: Legend) -> None:
        self.rules, self.schema, self.wording = rules, rules.schema, rules.wording
        self.profiles = [Profile(column) for column in sample_of(table).columns]
        self.choices = {
            name: Choices(name, spec, rules.vocabulary, legend)
            for name, spec in self.schema.mappable.items()
            if spec.type in ("choice", "boolean")
        }
        self._constancy: dict[tuple[str, ...], float | None] = {}

    def pick(self, fields: dict[str, Profile]) -> Picked:
        return Picked(fields, self._groups(fields))

    def score(self, field: str, profile: Profile, picked: Picked) -> Score | None:
        """None where the values rule it out."""
        wording = self.named(field, profile)
        if not self.fits(field, profile, picked):
            return None
        if not profile.filled.any():
            return Score(0.9 * wording, 0) if not self.schema.mappable[field].required else None
        values = self.rules.weigh(field, profile, picked)
        if values is None:
            return None
        known = 0.0
        if field in self.choices and self.schema.mappable[field].type == "choice":
            known = self._known_share(field, profile)
            values += 0.75 * known if len(profile.words) > 1 else 0.3 * known
            # Codes may stand for anything, but of whole words some should be known.
            if wording < SURE and known < 0.2 and max(map(len, profile.words)) > 3:
                values -= PROPOSED
        is_telling = values >= _TELLING or (known >= _TELLING and values >= PROPOSED)
        if wording < PROPOSED and not is_telling and self.is_named_otherwise(field, profile):
            values = min(values, values / 4 if self.schema.mappable[field].required else 0.0)
        return Score(wording, values)

    def named(self, field: str, profile: Profile) -> float:
        spec, column = self.schema.mappable[field], profile.column
        if column.name == MONTH_HEADER:
            return 1.0 if spec.type == "date" and spec.required else 0.0
        if column.name == MONTHS:
            return 1.0 if spec.type in ("money", "decimal") and spec.required else 0.0
        wording = self.wording.score(field, column)
        return wording / 3 if self.wording.other(column) > wording else wording

    def is_named_otherwise(self, field: str, profile: Profile) -> bool:
        """Whether the header says plainly that it is something else."""
        return self.wording.other(profile.column) >= SURE or any(
            self.named(other, profile) >= SURE and self._has_type_of(other, profile)
            for other in self.schema.mappable
            if other != field
        )

    def is_hinted(self, field: str, profile: Profile, picked: Picked) -> bool:
        """Whether header and values both lean to the field, whatever else the header says."""
        named = self.wording.score(field, profile.column) > 0
        return named and (self.rules.weigh(field, profile, picked) or 0) >= PROPOSED

    def is_needless(self, profile: Profile, picked: Picked) -> bool:
        """Whether it is plainly a second column for a filled field, or a helper for one."""
        return any(
            self.named(name, profile) >= SURE
            and self.fits(name, profile, picked)
            and (name not in self.choices or self._known_share(name, profile) >= 0.5)
            for name in (*picked.fields, *self.schema.helpers)
        )

    def fits(self, field: str, profile: Profile, picked: Picked) -> bool:
        if not profile.filled.any():
            return True
        return self._has_type_of(field, profile) and self._has_level_of(field, profile, picked)

    def _has_type_of(self, field: str, profile: Profile) -> bool:
        spec = self.schema.mappable[field]
        if spec.many:
            return True
        match spec.type:
            case "date":
                return profile.date_share >= 0.7
            case "money" | "decimal":
                return profile.number_share >= 0.7 and not profile.is_plainly_dates
            case "integer":
                whole = profile.share(profile.matches(ORDINAL) | (profile.sizes % 1 == 0))
                return whole >= 0.6 and not profile.is_plainly_dates
            case "choice" | "boolean":
                few = len(profile.words) <= _MOST_CHOICE_WORDS
                plain = not (profile.is_plainly_dates or profile.has_fractions)
                return plain and (few or self._known_share(field, profile) > 0.7)
        named = self.wording.score(field, profile.column) >= SURE
        amounts = profile.number_share > 0.9 and profile.has_fractions
        return not (amounts or profile.is_plainly_dates) or (named and self.schema.is_shared(field))

    def _has_level_of(self, field: str, profile: Profile, picked: Picked) -> bool:
        group = self.schema.group
        if group is None or field in group.key:
            return True
        # One amount over many groups is their total, or a filter.
        is_lone = profile.name.startswith(TITLE) and len(profile.words) == 1
        if is_lone and self.schema.mappable[field].type == "money":
            return not (picked.groups and picked.groups[0].any())
        constancy = self.constancy(profile, picked)
        if constancy is None:
            return True
        if self.schema.is_shared(field):
            # Under the field's own name, two values are a fault to report, not another meaning.
            is_plain = field not in self.choices and self.named(field, profile) >= 0.9
            return constancy >= (0.5 if is_plain else 0.8)
        # Equal instalments are common; equal dates or numbers are not.
        spec = self.schema.mappable[field]
        must_vary = field in self.schema.key and spec.type != "choice"
        return constancy < 0.9 or (
            not must_vary
            and (self.named(field, profile) >= SURE or profile.has_gaps(picked.groups[0]))
        )

    def constancy(self, profile: Profile, picked: Picked) -> float | None:
        if not picked.groups:
            return None
        keys = self.schema.group.key if self.schema.group else []
        known = (profile.name, *(picked.fields[k].name for k in keys if k in picked.fields))
        if known not in self._constancy:
            shares = [profile.constancy(groups) for groups in picked.groups]
            self._constancy[known] = max((s for s in shares if s is not None), default=None)
        return self._constancy[known]

    def _groups(self, fields: dict[str, Profile]) -> list[NDArray[np.int64]]:
        """By key; and by runs of one key too, in case a part of the key is still unknown."""
        keys = self.schema.group.key if self.schema.group else []
        if not keys or any(self.schema.fields[k].required and k not in fields for k in keys):
            return []
        cells = [fields[key].carried for key in keys if key in fields]
        if not cells:
            return []
        by_key = np.unique(np.column_stack(cells), axis=0, return_inverse=True)[1].ravel()
        runs = np.cumsum(np.diff(by_key, prepend=by_key[0]) != 0)
        return [by_key, runs] if runs[-1] < 0.4 * len(runs) else [by_key]

    def _known_share(self, field: str, profile: Profile) -> float:
        words = profile.words if len(profile.words) <= _MOST_CHOICE_WORDS else profile.words[:10]
        meanings = [self.choices[field].meaning(word) for word in words]
        return sum(0 if m is None else 1 if m.sure else 0.5 for m in meanings) / len(words)
