"""The states of files, versions and deliveries, and the events that move them."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from tallyport.core.errors import TransitionError


class FileState(StrEnum):
    RECEIVED = auto()
    EXTRACTED = auto()
    AWAITING_PAGES = auto()
    AWAITING_MODEL = auto()
    NORMALIZED = auto()
    VALIDATED = auto()
    PUBLISHED = auto()
    NEEDS_REVIEW = auto()
    NO_RECORDS = auto()
    DUPLICATE = auto()
    REFUSED = auto()
    FAILED = auto()


class VersionState(StrEnum):
    NORMALIZED = auto()
    VALIDATED = auto()
    PUBLISHED = auto()
    NEEDS_REVIEW = auto()
    REJECTED = auto()
    SUPERSEDED = auto()
    WITHDRAWN = auto()
    EXPIRED = auto()


class DeliveryState(StrEnum):
    EXPECTED = auto()
    IN_PHASE = auto()
    DONE = auto()
    WAITING = auto()
    CANCELLED = auto()


class ConsultationState(StrEnum):
    AHEAD = auto()
    """A page is shown to the models while it waits for any other pages of its document."""
    READY = auto()
    """Their answer has been weighed, and stands if the page turns out to be alone."""
    WANTED = auto()
    ANSWERED = auto()
    POSTPONED = auto()
    FAILED = auto()


class Event(StrEnum):
    RECEIVE = auto()
    EXTRACT = auto()
    AWAIT_PAGES = auto()
    AWAIT_MODEL = auto()
    NORMALIZE = auto()
    FIND_NOTHING = auto()
    PASS = auto()
    HOLD = auto()
    PUBLISH = auto()
    SKIP = auto()
    REFUSE = auto()
    FAIL = auto()
    RETRY = auto()
    REOPEN = auto()
    REJECT = auto()
    SUPERSEDE = auto()
    WITHDRAW = auto()
    EXPIRE = auto()
    ENTER_PHASE = auto()
    FINISH = auto()
    WAIT = auto()
    CANCEL = auto()


@dataclass(frozen=True, slots=True)
class Machine:
    noun: str
    moves: Mapping[Event, tuple[Collection[str], str]]
    """For each event, the states that allow it and the state it leads to."""

    def events(self, state: str) -> list[Event]:
        return [event for event, (sources, _) in self.moves.items() if state in sources]

    def after(self, state: str, event: Event) -> str:
        if event not in self.events(state):
            raise TransitionError(f"A {self.noun} that is {state} cannot take the event {event}.")
        return self.moves[event][1]


_F, _V, _D = FileState, VersionState, DeliveryState

UNREAD = frozenset({_F.RECEIVED, _F.EXTRACTED})
UNASSEMBLED = UNREAD | {_F.AWAITING_PAGES}
"""Of a file whose document the rules have still to read."""
IN_PROGRESS = UNASSEMBLED | {_F.AWAITING_MODEL, _F.NORMALIZED, _F.VALIDATED}
ASKED_AHEAD = frozenset({ConsultationState.AHEAD, ConsultationState.READY})
"""Of a consultation about a page image that has not been assembled."""
FINISHED = frozenset({_F.PUBLISHED, _F.NEEDS_REVIEW, _F.NO_RECORDS})
STOPPED = frozenset({_F.REFUSED, _F.FAILED})
HAS_READING = (IN_PROGRESS | FINISHED) - {_F.RECEIVED}

FILES = Machine(
    "file",
    {
        Event.EXTRACT: (IN_PROGRESS | FINISHED, _F.EXTRACTED),
        Event.AWAIT_PAGES: (HAS_READING, _F.AWAITING_PAGES),
        Event.AWAIT_MODEL: (HAS_READING | {_F.FAILED}, _F.AWAITING_MODEL),
        Event.NORMALIZE: (HAS_READING, _F.NORMALIZED),
        Event.PASS: (HAS_READING, _F.VALIDATED),
        Event.HOLD: (HAS_READING, _F.NEEDS_REVIEW),
        Event.PUBLISH: (HAS_READING, _F.PUBLISHED),
        Event.FIND_NOTHING: (HAS_READING, _F.NO_RECORDS),
        Event.SKIP: ({_F.RECEIVED}, _F.DUPLICATE),
        Event.REFUSE: (IN_PROGRESS, _F.REFUSED),
        Event.FAIL: (IN_PROGRESS, _F.FAILED),
        Event.RETRY: (STOPPED, _F.RECEIVED),
        Event.REOPEN: (FINISHED, _F.RECEIVED),
    },
)

UNDECIDED = frozenset({_V.NORMALIZED, _V.VALIDATED, _V.NEEDS_REVIEW})
PASSED = frozenset({_V.PUBLISHED, _V.EXPIRED})
LIVE = UNDECIDED | PASSED

VERSIONS = Machine(
    "version",
    {
        Event.PASS: ({_V.NORMALIZED, _V.NEEDS_REVIEW}, _V.VALIDATED),
        Event.HOLD: ({_V.NORMALIZED, _V.NEEDS_REVIEW}, _V.NEEDS_REVIEW),
        Event.PUBLISH: ({_V.VALIDATED}, _V.PUBLISHED),
        Event.EXPIRE: ({_V.VALIDATED, _V.PUBLISHED}, _V.EXPIRED),
        Event.REJECT: (LIVE, _V.REJECTED),
        Event.SUPERSEDE: (LIVE, _V.SUPERSEDED),
        Event.WITHDRAW: (PASSED, _V.WITHDRAWN),
    },
)

EDITIONS = Machine("edition", VERSIONS.moves)

CLOSED = frozenset({_D.DONE, _D.CANCELLED})

DELIVERIES = Machine(
    "delivery",
    {
        Event.ENTER_PHASE: (frozenset(_D), _D.IN_PHASE),
        Event.FINISH: ({_D.IN_PHASE}, _D.DONE),
        Event.WAIT: ({_D.IN_PHASE}, _D.WAITING),
        Event.CANCEL: ({_D.EXPECTED, _D.IN_PHASE, _D.WAITING}, _D.CANCELLED),
    },
)


def file_event_for(version_states: Collection[str]) -> Event:
    """A file is as far along as the least advanced of its versions."""
    for state, event in (
        (_V.NORMALIZED, Event.NORMALIZE),
        (_V.VALIDATED, Event.PASS),
        (_V.NEEDS_REVIEW, Event.HOLD),
    ):
        if state in version_states:
            return event
    return Event.PUBLISH if set(version_states) - {_V.REJECTED} else Event.FIND_NOTHING


def phase_for(file_states: Collection[str], *, phases: Sequence[str]) -> str | None:
    """The phase of a delivery with files in these states, or None when it is done."""
    if not IN_PROGRESS.isdisjoint(file_states):
        return phases[0]
    if _F.NEEDS_REVIEW in file_states or _F.FAILED in file_states:
        return "review" if "review" in phases else phases[0]
    return None
