"""How well a header's words fit each field's labels."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import prod

from tallyport.core.headers import LEVELS
from tallyport.core.schema import Schema
from tallyport.tables.table import Column
from tallyport.tables.vocabulary import Token, Vocabulary

_WEAK = 0.6
_DESCRIBED = 0.36
_OF_ITS_TYPE = {
    "date": {"date", "day", "month", "year"},
    "money": {"amount", "money", "total"},
    "decimal": {"amount", "money", "total"},
    "integer": {"number"},
    "text": {"name", "description"},
    "choice": {"name", "description", "code"},
    "boolean": set[str](),
    "rows": set[str](),
}
_TYPE_WORDS = frozenset({"date", "amount", "money", "price", "percent"})
"""In the header of a field of another type, these all but rule it out."""


@dataclass(frozen=True, slots=True)
class _Label:
    tokens: list[Token]
    weight: float


class Wording:
    """A label that starts with `?` is weak: enough for a proposal, never for publishing."""

    def __init__(self, schema: Schema, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._labels: dict[str, list[_Label]] = {}
        self._harmless: dict[str, set[str]] = {}
        self._schema = schema
        self._described: dict[str, str] = {}
        self._scores: dict[tuple[str, str], float] = {}
        for name, spec in schema.mappable.items():
            own = [name.replace("_", " "), *spec.labels, *vocabulary.listed("labels", name)]
            self._labels[name] = self._learn(own)
            level = "shared" if schema.is_shared(name) else "row"
            context = vocabulary.listed("context", name) + vocabulary.listed("context", level)
            # What the pack's author wrote about the field cannot speak against it.
            about = " ".join([*spec.labels, spec.description.split(";")[0].split("(")[0]])
            if not vocabulary.listed("labels", name):
                context += [c for token in vocabulary.tokens(about) for c in token.concepts]
            self._harmless[name] = _OF_ITS_TYPE[spec.type] | set(context)
            self._described[name] = spec.description
        self._others = self._learn(vocabulary.listed("others"))

    def _learn(self, labels: Iterable[str]) -> list[_Label]:
        learnt = [
            _Label(self.vocabulary.learn(text), _WEAK if text.startswith("?") else 1.0)
            for text in dict.fromkeys(labels)
        ]
        return [label for label in learnt if label.tokens]

    def score(self, field: str, column: Column) -> float:
        """About 1 for a label word for word; less for each word that is unknown or says more."""
        if (field, column.label) not in self._scores:
            levels = column.label.split(LEVELS)
            whole = self._best(field, " ".join(levels))
            lowest = 0.8 * self._best(field, levels[-1]) if len(levels) > 1 else 0.0
            self._scores[field, column.label] = max(whole, lowest)
        return self._scores[field, column.label]

    def other(self, column: Column) -> float:
        """How surely the header names something that is no field."""
        if ("", column.label) not in self._scores:
            self._scores["", column.label] = self._best_other(column.label.replace(LEVELS, " "))
        return self._scores["", column.label]

    def _best_other(self, header: str) -> float:
        # "Amount without interest" is no column of interest.
        tokens = [*takewhile(lambda t: "without" not in t.concepts, self.vocabulary.tokens(header))]
        scores = [
            (0.8 + 0.06 * len(label.tokens)) * label.weight * found[0]
            for label in self._others
            if (found := _match(label.tokens, tokens))
        ]
        return max(scores, default=0.0)

    def _best(self, field: str, header: str) -> float:
        tokens = self.vocabulary.tokens(header)
        best = 0.0
        for label in self._labels[field]:
            if found := _match(label.tokens, tokens):
                certainty, rest = found
                cost = sum(self._cost(token, field) for token in rest)
                exact = sum(token.text in {t.text for t in tokens} for token in label.tokens)
                length = 0.03 * (len(label.tokens) - 1) + 0.02 * exact / len(label.tokens)
                best = max(best, label.weight * (certainty - cost) + length)
        return max(best, self._by_description(field, tokens))

    def _cost(self, token: Token, field: str) -> float:
        if token.concepts & (self._harmless[field] | {""}):
            return 0.04 if "total" in token.concepts else 0.02
        if token.concepts and token.certainty == 1 and len(token.text) > 1:
            return 0.7 if token.concepts <= _TYPE_WORDS else 0.35
        if len(token.text) <= 4:
            return 0.08
        # Any word may turn an amount into another one, and its values would not show it.
        return 0.33 if self._schema.mappable[field].type == "money" and not token.concepts else 0.2

    def _by_description(self, field: str, tokens: Sequence[Token]) -> float:
        described = set(re.findall(r"\w{4,}", self._described[field].lower()))
        return _DESCRIBED if tokens and all(t.text in described for t in tokens) else 0.0


def _match(label: Sequence[Token], header: Sequence[Token]) -> tuple[float, list[Token]] | None:
    """How certainly the header has each of the label's words, and the header's other words."""
    rest, certainties = list(header), []
    for wanted in label:
        # A label's word stands for its own concept where there is one of that name.
        concepts = {wanted.text} if wanted.text in wanted.concepts else wanted.concepts
        fitting = [token for token in rest if token.concepts & concepts]
        if not fitting:
            return None
        token = max(fitting, key=lambda token: (token.certainty, -len(token.concepts)))
        rest.remove(token)
        certainties.append(token.certainty)
    meant = frozenset[str]().union(*(token.concepts for token in label))
    # "Sale > Sale price" says nothing more than "Sale price".
    return prod(certainties), [
        Token(token.text, frozenset({""})) if token.concepts & meant else token for token in rest
    ]
