from __future__ import annotations

from django.db import models

from tallyport.app.store.models.records import Record, Version


class Change(models.Model):
    """One way in which what is published differs from what was."""

    record = models.ForeignKey(Record, models.CASCADE, related_name="changes")
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    """The one that went up, or that came down."""
    kind = models.CharField(max_length=30)
    cause = models.CharField(max_length=20)
    details = models.JSONField(default=dict)
    at = models.DateTimeField(db_index=True)

    class Meta:
        ordering = ("id",)
