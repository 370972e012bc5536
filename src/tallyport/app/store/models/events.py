from __future__ import annotations

from functools import reduce
from operator import or_

from django.db import models
from django.db.models import Q

from tallyport.app.store.models.datasets import Edition
from tallyport.app.store.models.deliveries import Delivery
from tallyport.app.store.models.files import File
from tallyport.app.store.models.records import Version

_SUBJECTS = ("file", "version", "edition", "delivery")


class LoggedEvent(models.Model):
    file = models.ForeignKey(File, models.CASCADE, null=True, related_name="events")
    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="events")
    edition = models.ForeignKey(Edition, models.CASCADE, null=True, related_name="events")
    delivery = models.ForeignKey(Delivery, models.CASCADE, null=True, related_name="events")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=20)
    state = models.CharField(max_length=20)
    """The state that it led to."""
    phase = models.CharField(max_length=100, blank=True)
    """Of a delivery."""
    actor = models.TextField()
    """A stage or a person."""
    reason = models.TextField(blank=True)
    at = models.DateTimeField()
    seconds = models.FloatField()
    """How long the actor had been at work."""

    class Meta:
        ordering = ("id",)
        constraints = (
            models.CheckConstraint(
                name="event_has_one_subject",
                condition=reduce(
                    or_,
                    (
                        Q(**{f"{other}__isnull": other != one for other in _SUBJECTS})
                        for one in _SUBJECTS
                    ),
                ),
            ),
            *(
                models.UniqueConstraint(name=f"{subject}_event_number", fields=[subject, "number"])
                for subject in _SUBJECTS
            ),
        )
