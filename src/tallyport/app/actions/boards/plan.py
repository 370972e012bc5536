"""What an import would do with each row. Nothing here writes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from tallyport.app.actions.boards.entries import Entry
from tallyport.app.store.models import Delivery
from tallyport.core.cards import DONE

NEW_PARTNER = "new"


class Fate(StrEnum):
    CREATED = auto()
    ALREADY_IMPORTED = auto()
    NO_TITLE = auto()
    REPEATED = auto()
    ARCHIVED = auto()
    LIST_LEFT_OUT = auto()
    NO_PARTNER = auto()


@dataclass(frozen=True, slots=True)
class Choices:
    """From the board's words to ours. What is absent is left out."""

    lists: Mapping[str, str]
    """A phase, or DONE."""
    partners: Mapping[str, str]
    """A partner's id, or NEW_PARTNER."""
    members: Mapping[str, int]
    with_archived: bool = False


@dataclass(frozen=True, slots=True)
class Step:
    entry: Entry
    fate: Fate
    column: str = ""
    partner: str = ""
    owners: tuple[int, ...] = ()


@dataclass(slots=True)
class Tally:
    created: int = 0
    already_imported: int = 0
    skipped_rows: dict[Fate, list[int]] = field(default_factory=dict)

    @property
    def skipped(self) -> int:
        return sum(map(len, self.skipped_rows.values()))

    @property
    def rows(self) -> int:
        return self.created + self.already_imported + self.skipped


def plan(entries: Sequence[Entry], choices: Choices) -> list[Step]:
    known = set(Delivery.objects.exclude(outside_id="").values_list("outside_id", flat=True))
    steps, met = [], Counter[str]()
    for entry in entries:
        met[entry.outside_id] += 1
        column = DONE if entry.archived else choices.lists.get(entry.list, "")
        partner = choices.partners.get(entry.partner, "")
        obstacles = {
            Fate.NO_TITLE: not entry.title,
            Fate.REPEATED: met[entry.outside_id] > 1,
            Fate.ALREADY_IMPORTED: entry.outside_id in known,
            Fate.ARCHIVED: entry.archived and not choices.with_archived,
            Fate.LIST_LEFT_OUT: entry.list not in choices.lists,
            Fate.NO_PARTNER: not partner,
        }
        fate = next((fate for fate, holds in obstacles.items() if holds), Fate.CREATED)
        owners = tuple(choices.members[name] for name in entry.members if name in choices.members)
        steps.append(Step(entry, fate, column, partner, owners))
    return steps


def tally(steps: Sequence[Step]) -> Tally:
    counts = Tally()
    for step in steps:
        if step.fate == Fate.CREATED:
            counts.created += 1
        elif step.fate == Fate.ALREADY_IMPORTED:
            counts.already_imported += 1
        else:
            counts.skipped_rows.setdefault(step.fate, []).append(step.entry.row)
    return counts


def tally_by_list(steps: Sequence[Step]) -> dict[str, Tally]:
    lists: dict[str, list[Step]] = {}
    for step in steps:
        lists.setdefault(step.entry.list, []).append(step)
    return {name: tally(own) for name, own in lists.items()}
