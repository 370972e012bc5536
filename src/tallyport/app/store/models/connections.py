from __future__ import annotations

from django.db import models

from tallyport.app.store.models.base import Identified
from tallyport.app.store.models.deliveries import Partner


class Connection(Identified):
    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=100)
    settings = models.JSONField()
    credentials = models.TextField(blank=True)
    """Encrypted with a key that is not in the database."""
    paused_at = models.DateTimeField(null=True)
    worked_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)
    """In a row."""
    due_at = models.DateTimeField(null=True)
    """When it is to be tried next; None for at once."""

    class Meta:
        abstract = True
        ordering = ("id",)


class Source(Connection):
    prefix = "s"

    partner = models.ForeignKey(Partner, models.CASCADE, related_name="sources")
    pack = models.CharField(max_length=100)
    pack_text = models.TextField(blank=True)
    missing = models.PositiveIntegerField(default=0)
    """How many items its last listing lacked, if they were too many to believe."""


class SourceItem(models.Model):
    """One content of one item. A change in place ends this row and starts another."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="items")
    key = models.TextField()
    stamp = models.TextField(blank=True)
    hashes = models.JSONField()
    """Of the files whose records stand and fall with it: an archive has several."""
    state = models.CharField(max_length=10, db_index=True)

    class State(models.TextChoices):
        LISTED = "listed"
        MISSING = "missing"
        """With so many others that a person has to confirm it."""
        LEFT = "left"
        """Its records are still to be withdrawn."""
        STRANDED = "stranded"
        """The same, once it is known what took its place."""
        GONE = "gone"

    THERE = (State.LISTED, State.MISSING)


class Schedule(models.Model):
    partner = models.OneToOneField(Partner, models.CASCADE, related_name="schedule")
    cron = models.CharField(max_length=100)
    zone = models.CharField(max_length=100)


class Destination(Connection):
    prefix = "o"


class Alert(models.Model):
    """Something that stays wrong until it is put right, and belongs to no card."""

    about = models.CharField(max_length=100)
    """Such as a source's id. There is one open alert for each."""
    partner = models.ForeignKey(Partner, models.CASCADE, null=True, related_name="alerts")
    title = models.TextField()
    """The name of what failed."""
    message = models.TextField()
    path = models.TextField(blank=True)
    """The page on which to put it right."""
    raised_at = models.DateTimeField()
    cleared_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("-id",)
        constraints = (
            models.UniqueConstraint(
                name="one_open_alert", fields=["about"], condition=models.Q(cleared_at=None)
            ),
        )
