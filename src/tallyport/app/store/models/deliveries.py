from __future__ import annotations

from django.db import models

from tallyport.app.store.models.base import Stateful, state_in
from tallyport.core.states import DELIVERIES, DeliveryState


class Partner(models.Model):
    slug = models.CharField(max_length=100, unique=True)
    country = models.CharField(max_length=2, blank=True)
    settings = models.JSONField(default=dict)
    """For each pack, the settings that differ from its defaults."""


class Delivery(Stateful):
    prefix = "d"
    machine = DELIVERIES

    partner = models.ForeignKey(Partner, models.PROTECT, related_name="deliveries")
    pack = models.CharField(max_length=100)
    as_of = models.DateField(null=True)
    phase = models.CharField(max_length=100, blank=True)
    pack_text = models.TextField(blank=True)
    """A user's pack file as it was then; empty for an installed pack."""

    class Meta:
        constraints = (
            models.CheckConstraint(name="delivery_state_known", condition=state_in(DeliveryState)),
            models.CheckConstraint(
                name="delivery_in_phase_names_it",
                condition=~state_in([DeliveryState.IN_PHASE]) | ~models.Q(phase=""),
            ),
        )
