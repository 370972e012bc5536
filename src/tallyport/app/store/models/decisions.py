from __future__ import annotations

from django.db import models

from tallyport.app.store.models.records import Version


class Decision(models.Model):
    """Made on one version, consulted for all of its record's, and never changed."""

    version = models.ForeignKey(Version, models.PROTECT, related_name="%(class)ss")
    person = models.TextField()
    reason = models.TextField(blank=True)
    at = models.DateTimeField()

    class Meta:
        abstract = True
        ordering = ("id",)


class Correction(Decision):
    field = models.TextField()
    value = models.JSONField(null=True)
    replaced = models.JSONField(null=True)


class Waiver(Decision):
    code = models.TextField()
    field = models.TextField(blank=True)
    message = models.TextField()
    value = models.JSONField(null=True)

    class Meta(Decision.Meta):
        constraints = (
            models.CheckConstraint(name="waiver_has_a_reason", condition=~models.Q(reason="")),
        )
