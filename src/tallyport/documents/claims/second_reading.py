"""A document's turn with the models: ask, weigh and refine."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial

from tallyport.core.asking import Answer, Model, ModelError, ModelKind, Models, Question, Trouble
from tallyport.core.draft import Draft
from tallyport.core.pack import Pack, Part, Sender
from tallyport.core.ports import Gazetteer
from tallyport.documents.claims.asking import ask_for_claims
from tallyport.documents.claims.weighing import weigh_claims

_MOST_AHEAD = 8
"""Questions of one document. Those of a long list are not worth asking on a guess."""


@dataclass(frozen=True, slots=True)
class SecondReading:
    drafts: list[Draft]
    """They take the place of the rules'."""
    by: str
    """The names of the models."""


def read_again(
    parts: Sequence[Part],
    drafts: Sequence[Draft],
    *,
    pack: Pack,
    sender: Sender,
    gazetteer: Gazetteer,
    models: Models,
) -> SecondReading:
    """Raises ModelError unless the whole document was read. `drafts` are left unchanged."""
    refine = partial(pack.refine, sender=sender, gazetteer=gazetteer)
    with closing(_Ahead(models)) as ahead:
        # Weighing seldom changes what refining asks, so that need not wait for the two passes.
        with suppress(ModelError):
            refine([draft.copy() for draft in drafts], models=_Rehearsal(ahead))
        claims = ask_for_claims(parts, pack=pack, models=models)
        weighed = weigh_claims(parts, drafts, claims, pack=pack, sender=sender, gazetteer=gazetteer)
        refine(weighed, models=ahead)
    return SecondReading(weighed, claims.by)


class _Ahead:
    """Models that can be set to work on a question before its answer is needed."""

    def __init__(self, models: Models) -> None:
        self._models = models
        self._threads = ThreadPoolExecutor(_MOST_AHEAD)
        self._started: list[tuple[Question, Future[Answer]]] = []

    def model(self, kind: ModelKind) -> Model | None:
        return self._models.model(kind)

    def start(self, question: Question) -> None:
        if len(self._started) < _MOST_AHEAD:
            self._started.append((question, self._threads.submit(self._models.ask, question)))

    def ask(self, question: Question) -> Answer:
        call = next((call for asked, call in self._started if asked == question), None)
        return call.result() if call else self._models.ask(question)

    def close(self) -> None:
        self._threads.shutdown(wait=False)


@dataclass(frozen=True, slots=True)
class _Rehearsal:
    """Starts each question, and answers none."""

    ahead: _Ahead

    def model(self, kind: ModelKind) -> Model | None:
        return self.ahead.model(kind)

    def ask(self, question: Question) -> Answer:
        self.ahead.start(question)
        raise ModelError(Trouble.UNAVAILABLE, "The model has not answered this yet.")
