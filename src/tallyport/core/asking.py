"""The one way in which any step asks a model, and the one thing that it gets back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum, auto
from typing import Any, Protocol


class ModelKind(StrEnum):
    VISION = auto()
    TEXT = auto()


class Trouble(StrEnum):
    UNAVAILABLE = auto()
    """An outage, a time-out or a rate limit. The same question may work later."""
    SPENT = auto()
    """The day's spending cap has been reached."""
    MISCONFIGURED = auto()
    """A wrong key, model name or address."""
    REFUSED = auto()
    TOO_LONG = auto()
    """The question does not fit the model."""
    CUT_OFF = auto()
    MALFORMED = auto()


PASSING = frozenset({Trouble.UNAVAILABLE, Trouble.SPENT, Trouble.MISCONFIGURED})
"""Troubles that are no fault of the question."""


@dataclass(frozen=True, slots=True)
class Prompt:
    """Our instructions. Nothing from a partner's file is ever part of them."""

    name: str
    version: str
    text: str


@dataclass(frozen=True, slots=True)
class Question:
    kind: ModelKind
    prompt: Prompt
    text: str = ""
    pictures: tuple[bytes, ...] = ()
    """As JPEG."""
    schema: dict[str, Any] | None = None
    """The JSON Schema of an object, if the answer is to be one."""
    most_tokens: int = 2000


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    data: Any
    """The object, if one was asked for. It fits the schema."""
    answered_by: str
    """The model's version, as the provider names it."""
    tokens_in: int = 0
    tokens_out: int = 0
    cost: Decimal | None = None
    """In US dollars; None where no price is known."""
    seconds: float = 0


class ModelError(Exception):
    """Its message is shown to people, and holds no key."""

    def __init__(
        self,
        trouble: Trouble,
        message: str,
        *,
        answer: Answer | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(message)
        self.trouble = trouble
        self.answer = answer
        """What came all the same, and was paid for."""
        self.retry_after = retry_after


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    """As it was set: `provider:model`."""
    most_tokens_in: int
    most_tokens_out: int


class Models(Protocol):
    """Safe to use from several threads."""

    def model(self, kind: ModelKind) -> Model | None:
        """None if none is set."""

    def ask(self, question: Question) -> Answer:
        """Raises ModelError."""


def ask_all(models: Models, questions: Sequence[Question]) -> list[Answer | ModelError]:
    """Side by side, with the outcomes in the order asked."""
    from concurrent.futures import ThreadPoolExecutor

    def outcome(question: Question) -> Answer | ModelError:
        try:
            return models.ask(question)
        except ModelError as error:
            return error

    if len(questions) < 2:
        return list(map(outcome, questions))
    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(outcome, questions))
