"""Changing the office, and the working calendar of a partner."""

from __future__ import annotations

from django.db import transaction

from tallyport.app.actions.clocks import reset_clocks
from tallyport.app.actions.managing import require_manager, require_unchanged
from tallyport.app.store.calendars import CalendarSpec
from tallyport.app.store.models import Delivery, Office, Partner
from tallyport.app.store.transitions import Work, partner_transaction

# Half of a pair could be made impossible by a later change to the office's other half.
_KEPT_TOGETHER = (
    {"zone"},
    {"opens", "closes"},
    {"weekdays"},
    {"country", "subdivision"},
    {"days_off"},
)


def the_office() -> Office:
    """Not saved, until someone changes it."""
    return Office.objects.first() or Office(pk=1)


def locked_office() -> Office:
    return Office.objects.select_for_update().get_or_create(pk=the_office().pk)[0]


def calendar_of(partner: Partner | None) -> CalendarSpec:
    return CalendarSpec(**the_office().calendar | (partner.calendar if partner else {}))


def change_office(name: str, calendar: CalendarSpec, *, seen: str, work: Work) -> None:
    require_manager(work.access)
    with transaction.atomic():
        office = locked_office()
        require_unchanged([office.name, office.calendar], seen=seen)
        office.name, office.calendar = name, calendar.model_dump(mode="json")
        office.save()
        reset_clocks(Delivery.objects.all())


def set_partner_calendar(
    partner: Partner, calendar: CalendarSpec | None, *, seen: str, work: Work
) -> None:
    """None for the office's. Whatever equals the office's goes on following it."""
    require_manager(work.access)
    with partner_transaction(partner.pk):
        require_unchanged(calendar_of(Partner.objects.get(pk=partner.pk)), seen=seen)
        usual, own = calendar_of(None), dict[str, object]()
        for keys in _KEPT_TOGETHER:
            if calendar and calendar.model_dump(include=keys) != usual.model_dump(include=keys):
                own |= calendar.model_dump(mode="json", include=keys)
        Partner.objects.filter(pk=partner.pk).update(calendar=own)
        reset_clocks(partner.deliveries.all())
