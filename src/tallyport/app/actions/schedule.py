"""What happens because time passes."""

from __future__ import annotations

from calendar import monthrange
from datetime import date, datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from tallyport.app.actions.cards import create_card
from tallyport.app.actions.clocks import tell_owners
from tallyport.app.store.calendars import Calendars
from tallyport.app.store.models import Expectation, LoggedEvent, Submission, User
from tallyport.app.store.packs import known_packs
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.app.store.workflows import Workflows
from tallyport.core.access import Right
from tallyport.core.deadlines import Calendar
from tallyport.core.states import Event

_FORMS_REMEMBERED = timedelta(days=2)


def tick() -> None:
    work = Work("schedule", clock=timezone.now)
    expect_deliveries(work)
    tell_owners(work.clock())
    Submission.objects.filter(at__lt=work.clock() - _FORMS_REMEMBERED).delete()


def expect_deliveries(work: Work) -> None:
    """A card for each delivery whose day has passed with nothing sent that month."""
    calendars = Calendars()
    for expectation in Expectation.objects.select_related("partner"):
        calendar = calendars.of(expectation.partner)
        yesterday = work.clock().astimezone(calendar.zone).date() - timedelta(1)
        due = _last_due(expectation.day, by=yesterday)
        unchecked = Expectation.objects.filter(pk=expectation.pk, checked_until__lt=due)
        if expectation.checked_until < due:
            with partner_transaction(expectation.partner_id):
                if unchecked.update(checked_until=due):
                    _card_unless_sent(expectation, due, calendar, work)


def _last_due(day: int, *, by: date) -> date:
    due = by.replace(day=min(day, monthrange(by.year, by.month)[1]))
    return due if due <= by else _last_due(day, by=by.replace(day=1) - timedelta(1))


def _card_unless_sent(expectation: Expectation, due: date, calendar: Calendar, work: Work) -> None:
    partner, pack = expectation.partner, known_packs().get(expectation.pack)
    month = datetime(due.year, due.month, 1, tzinfo=calendar.zone)
    # A file on last month's card is last month's delivery, however late it came.
    own = Q(delivery__expected_by=None) | Q(delivery__expected_by__gte=month)
    opened = LoggedEvent.objects.filter(
        own,
        name=Event.RECEIVE,
        at__gte=month,
        delivery__partner=partner,
        delivery__pack=expectation.pack,
    )
    if pack is None or opened.exists():
        return
    first = Workflows([pack.name]).phases(pack, partner.pk)[0]
    owner = User.objects.filter(pk=first.user, disabled_at=None).first() if first.user else None
    create_card(
        partner=partner,
        pack=pack,
        owner=owner if owner and owner.access.allows(Right.WORK, partner.pk) else None,
        expected_by=calendar.end_of(due),
        work=work,
    )
