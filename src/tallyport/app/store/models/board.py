from __future__ import annotations

from django.db import models

from tallyport.app.store.models.deliveries import Delivery, Partner
from tallyport.app.store.models.people import User


class Workflow(models.Model):
    """A pack's phases as an admin set them; with a partner, only budgets and owners differ."""

    pack = models.CharField(max_length=100)
    partner = models.ForeignKey(Partner, models.CASCADE, null=True, related_name="workflows")
    phases = models.JSONField()

    class Meta:
        constraints = (
            models.UniqueConstraint(name="one_partner_workflow", fields=["pack", "partner"]),
            models.UniqueConstraint(
                name="one_workflow", fields=["pack"], condition=models.Q(partner=None)
            ),
        )


class Expectation(models.Model):
    """A delivery that a partner owes by a day of each month."""

    partner = models.ForeignKey(Partner, models.CASCADE, related_name="expectations")
    pack = models.CharField(max_length=100)
    day = models.PositiveSmallIntegerField()
    checked_until = models.DateField()
    """Days up to this one have been looked at."""

    class Meta:
        constraints = (
            models.UniqueConstraint(name="one_expectation", fields=["partner", "pack"]),
            models.CheckConstraint(name="day_of_month", condition=models.Q(day__range=(1, 31))),
        )


class Comment(models.Model):
    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="comments")
    author = models.TextField()
    text = models.TextField()
    at = models.DateTimeField()

    class Meta:
        ordering = ("id",)


class Task(models.Model):
    """One line of a card's checklist."""

    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="tasks")
    text = models.CharField(max_length=300)
    done_at = models.DateTimeField(null=True)
    done_by = models.TextField(blank=True)

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(name="one_task", fields=["delivery", "text"]),)


class Notice(models.Model):
    """Something that a person is told about a card."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=20)
    at = models.DateTimeField()
    seen_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("-id",)


class Submission(models.Model):
    """A form that has been sent, so that sending it again does nothing."""

    key = models.CharField(max_length=64, unique=True)
    location = models.TextField(blank=True)
    is_finished = models.BooleanField(default=True)
    """False while it is being acted on, and for good if a crash cut that short."""
    at = models.DateTimeField(db_index=True)
