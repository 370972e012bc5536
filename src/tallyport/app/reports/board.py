"""Cards as the board and the list show them, in a fixed number of queries."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet

from tallyport.app.actions.cards import RANK
from tallyport.app.actions.clocks import with_standing
from tallyport.app.store.models import Comment, Delivery, File, Task
from tallyport.core.cards import DONE, EXPECTED, column_of, reachable
from tallyport.core.deadlines import Clock, Standing
from tallyport.core.schema import Phase
from tallyport.core.states import CLOSED, IN_PROGRESS, STOPPED, DeliveryState, FileState

CARDS_A_COLUMN = 30
_DONE_SHOWN = 10
_RUNNING = (DeliveryState.IN_PHASE, DeliveryState.WAITING)


@dataclass(frozen=True, slots=True)
class Filters:
    text: str = ""
    partner: int | None = None
    owner: int | None = None
    """0 for cards that nobody owns."""
    standing: str = ""
    column: str = ""

    def apply(self, cards: QuerySet[Delivery], *, now: datetime) -> QuerySet[Delivery]:
        for word in self.text.split()[:8]:
            in_files = File.objects.filter(delivery=OuterRef("pk"), name__icontains=word)
            named = Q(partner__slug__icontains=word) | Q(partner__name__icontains=word)
            cards = cards.filter(Q(title__icontains=word) | named | Exists(in_files))
        if self.partner:
            cards = cards.filter(partner=self.partner)
        if self.owner is not None:
            cards = cards.filter(owner=self.owner or None)
        if self.standing in list(Standing):
            cards = cards.filter(with_standing(self.standing, now))
        elif self.standing == DeliveryState.WAITING:
            cards = cards.filter(state=DeliveryState.WAITING)
        return cards.filter(in_column(self.column)) if self.column else cards


def in_column(column: str) -> Q:
    ends = {EXPECTED: Q(state=DeliveryState.EXPECTED), DONE: Q(state__in=CLOSED)}
    return ends.get(column, Q(state__in=_RUNNING, phase=column))


@dataclass(slots=True)
class Face:
    """The front of a card."""

    card: Delivery
    standing: str
    """A `Standing`, or the card's state while its clock is not running."""
    files: Counter[str] = field(default_factory=Counter)
    first_file: str = ""
    comments: int = 0
    tasks: int = 0
    tasks_done: int = 0
    targets: list[str] = field(default_factory=list)

    @property
    def column(self) -> str:
        return column_of(self.card.state, self.card.phase)

    @property
    def file_count(self) -> int:
        return self.files.total()

    @property
    def moving(self) -> int:
        return sum(self.files[state] for state in IN_PROGRESS)

    @property
    def settled(self) -> int:
        return self.file_count - self.moving

    @property
    def held(self) -> int:
        return self.files[FileState.NEEDS_REVIEW]

    @property
    def stopped(self) -> int:
        return sum(self.files[state] for state in STOPPED)


@dataclass(frozen=True, slots=True)
class Column:
    key: str
    phase: Phase | None
    count: int
    faces: list[Face]

    @property
    def unseen(self) -> int:
        return self.count - len(self.faces)


def standing_of(card: Delivery, now: datetime) -> str:
    if card.due_at is None:
        return "" if card.state == DeliveryState.IN_PHASE else card.state
    return Clock({}, card.risk_at, card.due_at).standing(now)


def faces_of(cards: Sequence[Delivery], *, phases: Sequence[Phase], now: datetime) -> list[Face]:
    faces = {card.pk: Face(card, standing_of(card, now)) for card in cards}
    files = File.objects.filter(delivery__in=faces).exclude(state=FileState.DUPLICATE)
    names: dict[int, list[str]] = defaultdict(list)
    by_state = files.values_list("delivery", "state").annotate(Count("id"), Min("name"))
    for card_id, state, count, name in by_state:
        faces[card_id].files[state] = count
        names[card_id].append(name)
    comments = Comment.objects.filter(delivery__in=faces).order_by().values_list("delivery")
    for card_id, count in comments.annotate(Count("id")):
        faces[card_id].comments = count
    tasks = Task.objects.filter(delivery__in=faces).order_by().values_list("delivery")
    for card_id, count, done in tasks.annotate(Count("id"), Count("done_at")):
        faces[card_id].tasks, faces[card_id].tasks_done = count, done
    for card_id, face in faces.items():
        face.first_file = min(names[card_id], default="")
        face.targets = reachable(+face.files, phases=phases, now_in=face.column)
    return list(faces.values())


def with_fronts(cards: QuerySet[Delivery]) -> QuerySet[Delivery]:
    unused = ("pack_text", "spent", "partner__settings", "partner__calendar", "owner__partner_ids")
    return cards.select_related("partner", "owner").defer(*unused)


def columns_of(
    cards: QuerySet[Delivery], *, phases: Sequence[Phase], now: datetime
) -> list[Column]:
    counts: Counter[str] = Counter()
    for state, phase, count in cards.values_list("state", "phase").annotate(Count("id")):
        counts[column_of(state, phase)] += count
    by_name = {phase.name: phase for phase in phases}
    # A phase that the pack no longer has keeps its column while cards are in it.
    keys = list(dict.fromkeys([EXPECTED, *by_name, *sorted(counts.keys() - {DONE}), DONE]))
    shown: list[Delivery] = []
    for key in keys:
        own = with_fronts(cards.filter(in_column(key)))
        latest = own.order_by("-finished_at", "-id")[:_DONE_SHOWN]
        shown += latest if key == DONE else own.order_by(RANK)[:CARDS_A_COLUMN]
    faces = faces_of(shown, phases=phases, now=now)
    return [
        Column(key, by_name.get(key), counts[key], [face for face in faces if face.column == key])
        for key in keys
        if counts[key] or key != EXPECTED
    ]
