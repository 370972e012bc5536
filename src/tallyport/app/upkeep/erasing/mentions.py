"""What may quote a partner without having a reference to it."""

from __future__ import annotations

from collections.abc import Callable

from django.db.models import Model, Q

from tallyport.app.store import models
from tallyport.app.store.models import Partner
from tallyport.app.upkeep.erasing.removal import give_up


def _calls(partner: Partner) -> None:
    """Spending stays in each day's total. A call for no partner may have been on its files."""
    models.ModelCall.objects.filter(partner=partner).delete()
    models.ModelCall.objects.filter(partner=None).update(key="", reply="", message="")


def _digests(partner: Partner) -> None:
    for pk in list(models.Digest.objects.values_list("pk", flat=True)):
        digest = models.Digest.objects.select_for_update().get(pk=pk)
        for section in digest.content.values():
            for name in section.keys() & {"counts", "spent"}:
                section[name] = [one for one in section[name] if one[0] != partner.pk]
            for language, lines in section["lines"].items():
                # What belongs to no partner, such as a destination's failure, may name any.
                section["lines"][language] = [
                    [owner, line if owner else line | {"detail": ""}]
                    for owner, line in lines
                    if owner != partner.pk
                ]
        digest.save(update_fields=["content"])


def _alerts(partner: Partner) -> None:
    """A destination's alert quotes its answer, and is raised again if the trouble lasts."""
    of_destinations = Q(about__startswith=f"{models.Destination.prefix}_")
    models.Alert.objects.filter(
        of_destinations | Q(cleared_at__isnull=False), partner=None
    ).delete()


def _pins(partner: Partner) -> None:
    own = models.Pin.objects.filter(partner=partner.slug)
    give_up(list(own.values_list("key", flat=True)))
    own.delete()


def _submissions(partner: Partner) -> None:
    models.Submission.objects.filter(location__contains=partner.slug).update(location="")


def _out_of(model: type[models.User | models.Team]) -> Callable[[Partner], None]:
    def take_out(partner: Partner) -> None:
        for pk, ids in list(model._base_manager.values_list("pk", "partner_ids")):
            if ids and partner.pk in ids:
                rest = [one for one in ids if one != partner.pk]
                model._base_manager.filter(pk=pk).update(partner_ids=rest)

    return take_out


MENTIONS: dict[type[Model], Callable[[Partner], None]] = {
    models.ModelCall: _calls,
    models.Digest: _digests,
    models.Alert: _alerts,
    models.Pin: _pins,
    models.Submission: _submissions,
    models.User: _out_of(models.User),
    models.Team: _out_of(models.Team),
}
