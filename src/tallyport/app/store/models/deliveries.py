from __future__ import annotations

from django.db import models

from tallyport.app.store.models.base import Stateful, state_in
from tallyport.core.states import DELIVERIES, DeliveryState


class Partner(models.Model):
    slug = models.CharField(max_length=100, unique=True)
    name = models.CharField(max_length=200, blank=True)
    country = models.CharField(max_length=2, blank=True)
    settings = models.JSONField(default=dict)
    """For each pack, the settings that differ from its defaults."""
    calendar = models.JSONField(default=dict)
    """What differs from the office's working calendar."""
    model_policy = models.CharField(max_length=10, default="when_held")

    @property
    def title(self) -> str:
        return self.name or self.slug


class Office(models.Model):
    """The one row of settings for the whole home."""

    name = models.CharField(max_length=200, blank=True)
    calendar = models.JSONField(default=dict)
    allowed_hosts = models.JSONField(default=list)
    """Those that requests may reach although their addresses are private."""


class Delivery(Stateful):
    prefix = "d"
    machine = DELIVERIES

    partner = models.ForeignKey(Partner, models.PROTECT, related_name="deliveries")
    pack = models.CharField(max_length=100)
    as_of = models.DateField(null=True)
    phase = models.CharField(max_length=100, blank=True)
    pack_text = models.TextField(blank=True)
    """A user's pack file as it was then; empty for an installed pack."""
    title = models.CharField(max_length=300, blank=True)
    owner = models.ForeignKey("User", models.SET_NULL, null=True, related_name="cards")
    position = models.FloatField(default=0)
    """Its place in its column, from the top."""
    outside_id = models.CharField(max_length=200, blank=True)
    """What it was called on the board that it was imported from."""
    expected_by = models.DateTimeField(null=True)
    awaited_until = models.DateTimeField(null=True)
    """Until then a person is taken to be waiting for its files, which go first."""

    clock_revision = models.PositiveIntegerField(default=0)
    """The event up to which the columns below have been worked out."""
    opened_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True, db_index=True)
    spent = models.JSONField(default=dict)
    risk_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True)
    standing = models.CharField(max_length=10, default="on_time")
    """As its owner was last told; for a finished card, whether it kept to its budgets."""

    class Meta:
        indexes = (models.Index(name="cards_by_column", fields=["pack", "state", "phase"]),)
        constraints = (
            models.CheckConstraint(name="delivery_state_known", condition=state_in(DeliveryState)),
            models.CheckConstraint(
                name="delivery_in_phase_names_it",
                condition=~state_in([DeliveryState.IN_PHASE]) | ~models.Q(phase=""),
            ),
        )
