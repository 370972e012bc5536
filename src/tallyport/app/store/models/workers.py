from __future__ import annotations

from datetime import timedelta

from django.db import models
from django.db.models.functions import Now

SILENT_FOR = timedelta(seconds=30)
"""A worker that has not beaten for so long is taken for dead."""


class Beats(models.QuerySet["WorkerBeat"]):
    def live(self) -> Beats:
        return self.filter(beat_at__gt=Now() - SILENT_FOR)


class WorkerBeat(models.Model):
    """A worker. Its row goes when it stops, or when another takes its jobs over."""

    id = models.CharField(primary_key=True, max_length=32)
    """Its executor id in the queue, new at each start."""
    host = models.TextField()
    pid = models.PositiveIntegerField()
    capacity = models.PositiveSmallIntegerField()
    """How many files it reads at once."""
    session = models.TextField(default="")
    """What its connections to PostgreSQL are called."""
    setup = models.JSONField(default=dict)
    """What the other processes must have in common with it. Of a key, only a hash."""
    started_at = models.DateTimeField(db_default=Now())
    beat_at = models.DateTimeField(db_default=Now())
    """By the database's clock, since those of machines differ."""

    objects = Beats.as_manager()


class SigningKey(models.Model):
    """On PostgreSQL, the one row by which every machine knows the others' sessions."""

    key = models.TextField()
