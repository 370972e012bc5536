"""The lessons that are due, and the files that they send down the line again."""

from __future__ import annotations

from collections.abc import Collection

import structlog
from django.db.models import Q, QuerySet
from django.utils import timezone

from tallyport.adapters.readers.pool import Readers
from tallyport.adapters.readers.sharing import shared_readers
from tallyport.app.store.locks import locked
from tallyport.app.store.models import Lesson, Retry
from tallyport.app.store.outages import raise_if_outage
from tallyport.app.store.transitions import Work
from tallyport.core.errors import OutageError, TransitionError
from tallyport.core.lessons import LEARNER
from tallyport.core.lessons import LessonState as State
from tallyport.core.states import IN_PROGRESS

log = structlog.get_logger(__name__)


def teach(partners: Collection[str] | None = None) -> None:
    """Do all that is due, or wait for the process that is doing it."""
    own = Q() if partners is None else Q(partner__slug__in=partners)
    lessons = Lesson.objects.filter(own, state__in=(State.WAITING, State.UNDOING))
    retries = Retry.objects.filter(sent_at=None).exclude(file__state__in=IN_PROGRESS)
    if partners is not None:
        retries = retries.filter(lesson__partner__slug__in=partners)
    if lessons.exists() or retries.exists():
        with locked("lessons"), shared_readers() as readers:
            _take_in_turn(lessons, retries, readers=readers)


def _take_in_turn(lessons: QuerySet[Lesson], retries: QuerySet[Retry], *, readers: Readers) -> None:
    """Lessons go first, so that a file is tried once for several of them."""
    while True:
        step = Work(LEARNER, clock=timezone.now)
        if lesson := lessons.first():
            _learn(lesson, readers=readers, work=step)
        elif due := retries.select_related("file").order_by("id").first():
            _retry(due, readers=readers, work=step)
        else:
            return


def _learn(lesson: Lesson, *, readers: Readers, work: Work) -> None:
    # On demand: a server asks every second, and seldom has anything to learn.
    from tallyport.app.stages.lessons.learning import learn_lesson, unlearn_lesson

    is_undoing = lesson.state == State.UNDOING
    try:
        (unlearn_lesson if is_undoing else learn_lesson)(lesson, readers=readers, work=work)
    except OutageError:
        raise
    except TransitionError:
        return
    except Exception as error:
        raise_if_outage(error)
        # One lesson must not keep the others waiting, nor undo the approval that it came from.
        log.exception("lesson_error", subject=lesson.ref)
        message = f"Learning broke with {type(error).__name__}. The log has the details."
        state = State.ADOPTED if is_undoing else State.FAILED
        Lesson.objects.filter(pk=lesson.pk, state=lesson.state).update(state=state, message=message)


def _retry(due: Retry, *, readers: Readers, work: Work) -> None:
    from tallyport.app.stages.lessons.retries import retry

    try:
        retry(due, readers=readers, work=work)
    except Exception as error:
        raise_if_outage(error)
        log.exception("retry_error", subject=due.file.ref)
        due.delete()
