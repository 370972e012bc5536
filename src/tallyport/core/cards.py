"""Where a card stands, and where it may go."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from tallyport.core.schema import Phase
from tallyport.core.states import IN_PROGRESS, DeliveryState, FileState, phase_for

EXPECTED, DONE = "@expected", "@done"
"""The columns before and after the phases."""


def column_of(state: str, phase: str) -> str:
    if state == DeliveryState.EXPECTED:
        return EXPECTED
    return DONE if state in (DeliveryState.DONE, DeliveryState.CANCELLED) else phase


def column_by_files(file_states: Collection[str], *, phases: Sequence[Phase], now_in: str) -> str:
    """Where the line puts a card when one of its files has moved."""
    own = [phase.name for phase in phases if not phase.after_publishing] or [phases[0].name]
    if working := phase_for(file_states, phases=own):
        return working
    later = [phase.name for phase in phases if phase.after_publishing]
    if FileState.PUBLISHED not in file_states or not later:
        return DONE
    return now_in if now_in in (*later, DONE) else later[0]


def reachable(file_states: Collection[str], *, phases: Sequence[Phase], now_in: str) -> list[str]:
    """Where a person may put it: nowhere, while a file is being read or waits for review."""
    if FileState.NEEDS_REVIEW in file_states or not IN_PROGRESS.isdisjoint(file_states):
        return []
    return [name for name in (*(phase.name for phase in phases), DONE) if name != now_in]
