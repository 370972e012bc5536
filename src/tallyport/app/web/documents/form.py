"""A record's fields as controls, for any pack's schema."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tallyport.app.web.documents.picking import Picker
from tallyport.app.web.documents.sheets import Sheet, spots
from tallyport.core.draft import Draft
from tallyport.core.printable import is_empty, show_value
from tallyport.core.problems import Problem
from tallyport.core.schema import FieldSpec, Schema

_MOST_RIVALS = 9
"""One for each digit key."""


@dataclass(frozen=True, slots=True)
class Control:
    name: str
    spec: FieldSpec
    value: str = ""

    @property
    def kind(self) -> str:
        return "text" if self.spec.is_list else self.spec.type


@dataclass(frozen=True, slots=True)
class Rival:
    """Something else on the page that was weighed for the field."""

    value: str
    printed: str
    role: str
    spots: str


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    spec: FieldSpec
    value: Any
    spots: str
    proofs: list[str]
    rivals: list[Rival]
    problem: str
    """The kind of its first problem, if it has one."""

    @property
    def shape(self) -> str:
        if self.spec.type == "rows":
            return "rows"
        if self.spec.many:
            return "choices" if self.spec.type == "choice" else "list"
        return "single"

    @property
    def control(self) -> Control:
        return Control(self.name, self.spec, _plain(self.value))

    @property
    def rows(self) -> list[list[Control]]:
        return [self._row(item) for item in self.value]

    @property
    def blank_row(self) -> list[Control]:
        return self._row({} if self.shape == "rows" else None)

    @property
    def is_spare(self) -> bool:
        """Empty, and nothing asks for it."""
        return is_empty(self.value) and not (self.spec.required or self.problem)

    def _row(self, item: Any) -> list[Control]:
        if self.shape == "list":
            return [Control(self.name, self.spec.model_copy(update={"many": False}), _plain(item))]
        columns = self.spec.fields.items()
        return [Control(name, spec, _plain(item.get(name))) for name, spec in columns]


def fields_of(
    draft: Draft,
    *,
    schema: Schema,
    problems: Sequence[Problem],
    sheets: Sequence[Sheet],
    picker: Picker,
) -> list[Field]:
    """Those with a problem come first, in the problems' order."""
    troubled = [problem.field for problem in problems if problem.field in schema.fields]
    fields = []
    for name in dict.fromkeys(filter(None, [*troubled, *schema.fields])):
        own = [problem for problem in problems if problem.field == name]
        places = [*draft.evidence.get(name, []), *(problem.place for problem in own)]
        spec = schema.fields[name]
        fields.append(
            Field(
                name,
                spec,
                draft.values.get(name),
                json.dumps(spots(dict.fromkeys(places), sheets)),
                draft.proofs.get(name, []),
                _rivals(draft, name, spec, sheets=sheets, picker=picker),
                own[0].kind if own else "",
            )
        )
    return fields


def _rivals(
    draft: Draft, name: str, spec: FieldSpec, *, sheets: Sequence[Sheet], picker: Picker
) -> list[Rival]:
    rivals: dict[str, Rival] = {}
    own = [one for one in draft.candidates if one.field == name]
    winning_roles = {one.role for one in own if one.chosen}
    for one in sorted(own, key=lambda one: (not one.chosen, one.role not in winning_roles)):
        if len(rivals) == _MOST_RIVALS or (spec.is_list and one.chosen):
            continue
        if spec.is_list:
            value = one.value if picker.items(one.value, name, spec) else None
        else:
            value = picker.value(one.value, name, spec)
        if value and value not in rivals:
            where = json.dumps(spots([one.evidence], sheets))
            rivals[value] = Rival(value, one.evidence.text, one.role, where)
    is_only_itself = not spec.is_list and list(rivals) == [_plain(draft.values.get(name))]
    return [] if is_only_itself else list(rivals.values())


def _plain(value: Any) -> str:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return json.dumps([{key: _plain(cell) for key, cell in row.items()} for row in value])
    return "" if is_empty(value) else show_value(value)
