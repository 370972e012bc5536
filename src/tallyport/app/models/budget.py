"""The daily cap. A call reserves the most that it could cost, and settles for what it did."""

from __future__ import annotations

import threading
from collections.abc import Callable
from datetime import date, datetime
from decimal import ROUND_UP, Decimal

from django.db import transaction
from django.db.models import Sum

from tallyport.app.models.notices import cap_reached, lift_cap_alert, notice_version
from tallyport.app.models.policy import forbids_models, no_model
from tallyport.app.models.threads import database
from tallyport.app.store.models import ModelBudget, ModelCall, ModelDay
from tallyport.app.store.office_day import office_day
from tallyport.app.store.sessions import session_name
from tallyport.app.store.workers import other_workers
from tallyport.core.asking import ModelError, Trouble

_SMALLEST = Decimal("1e-8")
_LOOK_SECONDS = 1.0
"""Another process's call wakes nobody here when it settles."""

_turn = threading.Lock()
"""Only the first in line waits for room, so a settled call wakes one thread."""
_books = threading.Condition()
_under_way: dict[int, ModelCall] = {}
"""This process's open calls, whose reservations will soon be given back."""


def budget() -> ModelBudget:
    return ModelBudget.objects.first() or ModelBudget(pk=1)


def spent_on(day: date) -> Decimal:
    return ModelDay.objects.filter(day=day).values_list("counted", flat=True).first() or Decimal(0)


def reserve(call: ModelCall, most: Decimal, *, clock: Callable[[], datetime]) -> None:
    """Saves the call as open. Waits while only other reservations are in the way."""
    call.counted, call.session = most.quantize(_SMALLEST, ROUND_UP), session_name()
    with _turn, _books:
        while not _admit(call, now=clock()):
            _books.wait(_LOOK_SECONDS)
        _under_way[call.pk] = call


def settle(call: ModelCall, cost: Decimal) -> None:
    """Saves the call with its outcome."""
    with _books:
        try:
            with database(), transaction.atomic():
                reserved, call.counted = call.counted, cost.quantize(_SMALLEST, ROUND_UP)
                day = ModelDay.objects.select_for_update().get(day=call.day)
                day.counted += call.counted - reserved
                day.save()
                notice_version(call)
                call.save()
        finally:
            del _under_way[call.pk]
            _books.notify()


def _held_elsewhere(day: date) -> Decimal:
    """What a dead worker reserved is never given back, so that is not waited for."""
    calls = ModelCall.objects.filter(
        day=day, outcome=ModelCall.OPEN, session__in=other_workers().values("session")
    )
    return calls.aggregate(held=Sum("counted"))["held"] or Decimal(0)


def _admit(call: ModelCall, *, now: datetime) -> bool:
    with database(), transaction.atomic():
        # The wait for room may have been long.
        if forbids_models(call.partner_id):
            raise no_model()
        call.at, call.day = now, office_day(now)
        day, is_new = ModelDay.objects.select_for_update().get_or_create(day=call.day)
        if is_new:
            lift_cap_alert(now)
        cap = budget().daily_cap
        if cap and day.counted + call.counted <= cap:
            day.counted += call.counted
            day.save()
            call.save()
            return True
        held = sum(other.counted for other in _under_way.values() if other.day == call.day)
        if cap and day.counted - held - _held_elsewhere(call.day) + call.counted <= cap:
            return False
        message = cap_reached(cap, now=now)
    raise ModelError(Trouble.SPENT, message)
