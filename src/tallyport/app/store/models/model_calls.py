from __future__ import annotations

from decimal import Decimal

from django.db import models

from tallyport.app.store.models.base import Identified
from tallyport.app.store.models.deliveries import Partner


class ModelCall(Identified):
    """One question sent to a model. The log is also the cache."""

    prefix = "m"
    OPEN = "open"
    """Sent, with no outcome stored: under way, or its process was stopped."""
    ANSWERED = "answered"

    key = models.CharField(max_length=64, blank=True, db_index=True)
    """A hash of the question and the model; empty once a person wants it asked again."""
    partner = models.ForeignKey(Partner, models.SET_NULL, null=True, related_name="model_calls")
    subject = models.TextField(db_index=True)
    purpose = models.TextField()
    prompt_version = models.TextField()
    model = models.TextField()
    at = models.DateTimeField()
    day = models.DateField(db_index=True)
    """The office's day that it counts towards."""
    counted = models.DecimalField(max_digits=16, decimal_places=8)
    """Against the cap: the most that it could cost while it is open, and then what it did."""

    session = models.TextField(default="")
    """The process that made it, as a worker's row names it."""
    outcome = models.CharField(max_length=20, default=OPEN)
    """Open, answered, or a Trouble."""
    message = models.TextField(blank=True)
    answered_by = models.TextField(blank=True)
    reply = models.TextField(blank=True)
    """As JSON, the text and the object. PostgreSQL would refuse some characters unescaped."""
    tokens_in = models.PositiveBigIntegerField(default=0)
    tokens_out = models.PositiveBigIntegerField(default=0)
    cost = models.DecimalField(max_digits=16, decimal_places=8, null=True)
    seconds = models.FloatField(default=0)

    class Meta:
        indexes = (models.Index(name="calls_by_model", fields=["model", "id"]),)


class ModelDay(models.Model):
    """The sum of a day's `counted`, and the row that is locked to reserve some more."""

    day = models.DateField(primary_key=True)
    counted = models.DecimalField(max_digits=16, decimal_places=8, default=Decimal(0))


class ModelBudget(models.Model):
    """The one row, in US dollars."""

    daily_cap = models.DecimalField(max_digits=10, decimal_places=2, default=Decimal(5))
    assumed_price = models.DecimalField(max_digits=10, decimal_places=2, default=Decimal(5))
    """For a million tokens of a model whose price is not known."""

    @property
    def as_shown(self) -> dict[str, str]:
        return {"daily_cap": f"{self.daily_cap:.2f}", "assumed_price": f"{self.assumed_price:.2f}"}
