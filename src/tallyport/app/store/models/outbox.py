from __future__ import annotations

from uuid import uuid4

from django.db import models

from tallyport.app.store.models.connections import Destination
from tallyport.app.store.models.records import Record


class Outbox(models.Model):
    destination = models.OneToOneField(Destination, models.CASCADE, related_name="outbox")
    setting = models.CharField(max_length=64, blank=True)
    """A hash of all that shapes what is sent, besides the listings."""


class Mark(models.Model):
    """Names a record outside. Its id would not do: another installation has the same ids."""

    record = models.OneToOneField(Record, models.CASCADE, related_name="+")
    key = models.UUIDField(default=uuid4)


class Copy(models.Model):
    """One record at one destination. An empty fingerprint stands for its not being there."""

    UNKNOWN = "?"

    destination = models.ForeignKey(Destination, models.CASCADE, related_name="copies")
    record = models.ForeignKey(Record, models.CASCADE, related_name="copies")
    title = models.TextField()
    planned = models.CharField(max_length=64, blank=True)
    """The fingerprint that it has, or that its open dispatch brings."""
    received = models.CharField(max_length=64, blank=True)
    """Unknown from the start of an attempt until one is answered well."""
    shown_at = models.DateTimeField(null=True)
    """Since when it has certainly been there."""
    insisted_at = models.DateTimeField(null=True)
    """When a person asked for it to be sent even if it was removed there."""
    notes = models.JSONField(default=dict)

    class Meta:
        constraints = (models.UniqueConstraint(name="one_copy", fields=["destination", "record"]),)


class Dispatch(models.Model):
    """One entry of an outbox."""

    class State(models.TextChoices):
        WAITING = "waiting"
        FAILED = "failed"
        """It will be tried again."""
        SENT = "sent"
        OVERTAKEN = "overtaken"
        """Its listing changed first."""
        REMOVED_THERE = "removed_there"

    OPEN = ("failed", "waiting")

    copy = models.ForeignKey(Copy, models.CASCADE, related_name="dispatches")
    key = models.UUIDField(default=uuid4)
    happening = models.CharField(max_length=10)
    fingerprint = models.CharField(max_length=64, blank=True)
    body = models.TextField(blank=True)
    """Written for the first attempt, and kept until the last."""
    state = models.CharField(max_length=15, default="waiting")
    attempts = models.PositiveIntegerField(default=0)
    message = models.TextField(blank=True)
    made_at = models.DateTimeField()
    due_at = models.DateTimeField()
    changed_at = models.DateTimeField()

    class Meta:
        indexes = (models.Index(name="dispatch_by_state", fields=["state", "changed_at"]),)
        constraints = (
            models.UniqueConstraint(
                name="one_open_dispatch",
                fields=["copy"],
                condition=models.Q(state__in=["failed", "waiting"]),
            ),
        )
