"""Personal values, for callers who may not see them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from tallyport.core.access import Access, Right, masked
from tallyport.core.plain import Json
from tallyport.core.schema import FieldSpec, Schema

_WORD = re.compile(r"\w[\w./-]*\w")
_QUOTED = re.compile(r'(?<=")[^"]*(?=")|(?<=\()[^)]*(?=\))')
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_LEAST_DIGITS = 6


class Mask:
    def __init__(self, schema: Schema, access: Access) -> None:
        self._fields = schema.fields
        is_trusted = access.allows(Right.SEE_PERSONAL)
        self.hidden = frozenset() if is_trusted else schema.personal

    def values(self, data: Json) -> Json:
        return _masked_row(self.without_echoes(data), self._fields) if self.hidden else data

    def without_echoes(self, data: Json) -> Json:
        """An id may stand in another field too: a sole trader's name often ends in it."""
        ids = {_digits(data[name]) for name in self.hidden if isinstance(data.get(name), str)}
        if not (ids := {one for one in ids if len(one) >= _LEAST_DIGITS}):
            return data

        def hide(word: re.Match[str]) -> str:
            return masked(word[0]) if _digits(word[0]) in ids else word[0]

        texts = (n for n, spec in self._fields.items() if spec.type == "text" and not spec.personal)
        return data | {n: _WORD.sub(hide, data[n]) for n in texts if isinstance(data.get(n), str)}

    def evidence(self, evidence: Json) -> Json:
        """Its text is a whole line of the page, which may hold other values too."""
        if not self.hidden:
            return evidence
        return {name: list(map(_without_text, places)) for name, places in evidence.items()}

    def text(self, text: str) -> str:
        """A sentence may quote any column, so whatever looks like an id goes."""
        return _WORD.sub(lambda word: _masked_id(word[0]), text) if self.hidden else text

    def problems(self, problems: Iterable[Json]) -> list[Json]:
        return [self._problem(problem) if self.hidden else problem for problem in problems]

    def exclusions(self, exclusions: Iterable[Json]) -> list[Json]:
        return [
            {**one, "key": self.values(one["key"]), "reason": self.text(one["reason"])}
            for one in exclusions
        ]

    def _problem(self, problem: Json) -> Json:
        texts: Json = {
            name: self.text(problem[name]) for name in ("message", "reason") if name in problem
        }
        if problem.get("field") in self.hidden:
            texts["message"] = _QUOTED.sub(lambda found: masked(found[0]), texts["message"])
        place = problem.get("place")
        return {**problem, **texts, "place": place and _without_text(place)}


def _masked_row(row: Json, fields: Mapping[str, FieldSpec]) -> Json:
    return {n: _masked(value, fields[n]) if n in fields else value for n, value in row.items()}


def _masked(value: Any, spec: FieldSpec) -> Any:
    if value is None:
        return None
    if isinstance(value, list):
        return [_masked(item, spec) for item in value]
    if spec.personal:
        return dict.fromkeys(value) if isinstance(value, dict) else masked(str(value))
    return _masked_row(value, spec.fields) if isinstance(value, dict) else value


def _masked_id(word: str) -> str:
    is_id = sum(map(str.isdigit, word)) >= _LEAST_DIGITS and not _DATE.fullmatch(word)
    return masked(word) if is_id else word


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text).lstrip("0")


def _without_text(place: Json) -> Json:
    return {key: value for key, value in place.items() if key != "text"}
