import pytest

from tallyport.core.errors import TransitionError
from tallyport.core.states import (
    DELIVERIES,
    FILES,
    VERSIONS,
    DeliveryState,
    Event,
    FileState,
    VersionState,
    file_event_for,
    phase_for,
)


@pytest.mark.parametrize(
    ("machine", "states"),
    [(FILES, FileState), (VERSIONS, VersionState), (DELIVERIES, DeliveryState)],
)
def test_every_state_can_be_reached_from_the_first(machine, states):
    reached = {next(iter(states))}
    for _ in states:
        reached |= {machine.after(s, event) for s in reached for event in machine.events(s)}

    assert reached == set(states)


@pytest.mark.parametrize("state", sorted(set(VersionState) - {VersionState.VALIDATED}))
def test_only_a_validated_version_is_published(state):
    with pytest.raises(TransitionError):
        VERSIONS.after(state, Event.PUBLISH)


@pytest.mark.parametrize(
    ("versions", "state"),
    [
        ([], "no_records"),
        (["rejected"], "no_records"),
        (["expired", "rejected"], "published"),
        (["published", "needs_review"], "needs_review"),
        (["validated", "needs_review"], "validated"),
    ],
)
def test_a_file_follows_its_versions(versions, state):
    assert FILES.after(FileState.NORMALIZED, file_event_for(versions)) == state


@pytest.mark.parametrize(
    ("files", "phases", "phase"),
    [
        (["received", "failed"], ["read", "review"], "read"),
        (["failed"], ["read", "review", "deliver"], "review"),
        (["needs_review"], ["prepare", "deliver"], "prepare"),
        (["published", "refused"], ["read", "review"], None),
    ],
)
def test_a_delivery_follows_its_files(files, phases, phase):
    assert phase_for(files, phases=phases) == phase
