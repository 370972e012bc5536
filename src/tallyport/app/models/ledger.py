"""The only way from the application to a model: through the policy, cache, cap and log."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.db import connection

from tallyport.app.models.budget import budget, reserve, settle
from tallyport.app.models.cache import key_of, recall, stored_reply
from tallyport.app.models.costs import quote
from tallyport.app.models.policy import forbids_models, no_model
from tallyport.app.models.threads import Sharing, database, one_connection
from tallyport.app.store.models import ModelCall
from tallyport.app.store.workers import other_workers
from tallyport.core.asking import Answer, Model, ModelError, ModelKind, Models, Question, Trouble

_asking: Sharing[Answer] = Sharing()


def configured_models() -> Models:
    """With nothing in between. Tests replace this function."""
    from tallyport.adapters.models import models_from

    return models_from(os.environ)


def models_for(
    *,
    partner_id: int | None,
    subject: str,
    clock: Callable[[], datetime],
    cached_only: bool = False,
) -> Models:
    """A cached answer comes back as it first did, with the cost and time that it had then."""
    return _Ledger(configured_models(), dict(os.environ), partner_id, subject, clock, cached_only)


def calls_since(moment: datetime, subjects: Iterable[str] | None = None) -> int:
    """Those that were sent, whatever came of them. An answer from the cache is no call."""
    calls = ModelCall.objects.filter(at__gte=moment)
    if subjects is None:
        return calls.count()
    # Not in the query, which takes only so many values.
    wanted = set(subjects)
    return sum(subject in wanted for subject in calls.values_list("subject", flat=True))


@dataclass(frozen=True, slots=True)
class _Ledger:
    models: Models
    environ: Mapping[str, str] = field(repr=False)
    """As it was when `models` were chosen, for their prices."""
    partner_id: int | None
    subject: str
    clock: Callable[[], datetime]
    cached_only: bool

    def model(self, kind: ModelKind) -> Model | None:
        model = self.models.model(kind)
        return None if not model or self._is_forbidden() else model

    def ask(self, question: Question) -> Answer:
        with one_connection():
            return self._ask(question)

    def _ask(self, question: Question) -> Answer:
        model = self.model(question.kind)
        if model is None:
            raise no_model()
        key = key_of(question, model)
        if self.cached_only:
            if answer := self._recalled(key):
                return answer
            raise ModelError(Trouble.UNAVAILABLE, "The model has not answered this yet.")
        if connection.in_atomic_block:
            raise RuntimeError("A model must not be asked inside a transaction.")
        return _asking.result(key, lambda: self._recalled(key) or self._call(key, question, model))

    def _is_forbidden(self) -> bool:
        with database():
            return forbids_models(self.partner_id)

    def _recalled(self, key: str) -> Answer | None:
        with database():
            known = recall(key, can_try_again=not self.cached_only, now=self.clock())
        if isinstance(known, ModelError):
            raise known
        return known

    def _call(self, key: str, question: Question, model: Model) -> Answer:
        call = ModelCall(
            key=key,
            partner_id=self.partner_id,
            subject=self.subject,
            purpose=question.prompt.name,
            prompt_version=question.prompt.version,
            model=model.name,
        )
        with database():
            assumed = budget().assumed_price
            _share_limits()
        quoted = quote(question, model, environ=self.environ, assumed_price=assumed)
        reserve(call, quoted.most, clock=self.clock)
        answer, started = None, time.monotonic()
        try:
            answer = self.models.ask(question)
            call.outcome = ModelCall.ANSWERED
            return answer
        except ModelError as error:
            answer, call.outcome, call.message = error.answer, error.trouble, _storable(str(error))
            raise
        finally:
            call.seconds = time.monotonic() - started
            if answer:
                _note(call, answer)
            settle(call, quoted.most if call.outcome == ModelCall.OPEN else quoted.final(answer))


def _share_limits() -> None:
    if connection.vendor != "sqlite":
        from tallyport.adapters.models.gate import Gate

        Gate.processes = 1 + other_workers().count()


def _note(call: ModelCall, answer: Answer) -> None:
    call.answered_by, call.reply = _storable(answer.answered_by), stored_reply(answer)
    call.tokens_in, call.tokens_out = answer.tokens_in, answer.tokens_out
    call.cost, call.seconds = answer.cost, answer.seconds or call.seconds


def _storable(text: str) -> str:
    """A provider's words may hold characters that a database refuses."""
    return text.replace("\0", "").encode(errors="replace").decode()
