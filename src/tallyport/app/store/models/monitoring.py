from __future__ import annotations

from django.db import models


class StageTally(models.Model):
    """Running totals of jobs that ended alike, so that no scrape has to read the history."""

    class Outcome(models.TextChoices):
        DONE = "done"
        REFUSED = "refused"
        """The file's fault."""
        FAILED = "failed"

    stage = models.CharField(max_length=20)
    outcome = models.CharField(max_length=10)
    bucket = models.PositiveSmallIntegerField()
    """The position of the first of `stage_tallies.BOUNDS` that they did not exceed."""
    jobs = models.PositiveBigIntegerField(default=0)
    seconds = models.FloatField(default=0)

    class Meta:
        constraints = (
            models.UniqueConstraint(name="one_tally", fields=["stage", "outcome", "bucket"]),
        )


class Night(models.Model):
    """A day of the office on which all the scheduled work was done."""

    day = models.DateField(unique=True)
    finished_at = models.DateTimeField()
