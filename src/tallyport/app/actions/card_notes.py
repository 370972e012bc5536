"""Comments, checklists and notices."""

from __future__ import annotations

from tallyport.app.store.models import Comment, Delivery, Notice, Task, User
from tallyport.app.store.transitions import Work
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.printable import one_line, printable

COMMENTED = "commented"


def comment(card: Delivery, text: str, *, work: Work) -> None:
    work.access.require(Right.WORK, card.partner_id)
    if not (text := printable(text.replace("\r\n", "\n")).strip()):
        raise UsageError("Write something first.")
    Comment.objects.create(delivery=card, author=work.actor, text=text, at=work.clock())
    if card.owner and card.owner.name != work.actor:
        Notice.objects.create(user=card.owner, delivery=card, kind=COMMENTED, at=work.clock())


def add_task(card: Delivery, text: str, *, work: Work) -> None:
    work.access.require(Right.WORK, card.partner_id)
    if not (text := one_line(text).strip()[:300]):
        raise UsageError("Write something first.")
    Task.objects.get_or_create(delivery=card, text=text)


def tick_task(card: Delivery, task_id: int, *, done: bool, work: Work) -> None:
    work.access.require(Right.WORK, card.partner_id)
    task = card.tasks.filter(pk=task_id, done_at__isnull=done)
    task.update(done_at=work.clock() if done else None, done_by=work.actor if done else "")


def remove_task(card: Delivery, task_id: int, *, work: Work) -> None:
    work.access.require(Right.WORK, card.partner_id)
    card.tasks.filter(pk=task_id).delete()


def mark_seen(user: User, *, up_to: int, work: Work) -> None:
    user.notices.filter(seen_at=None, pk__lte=up_to).update(seen_at=work.clock())
