from __future__ import annotations

import uuid

from django.db import models


class Team(models.Model):
    """People who get the same digest, each as far as their account allows."""

    name = models.CharField(max_length=100)
    member_ids = models.JSONField(default=list)
    addresses = models.JSONField(default=list)
    packs = models.JSONField(null=True)
    """None for every pack, as for partners."""
    partner_ids = models.JSONField(null=True)
    language = models.CharField(max_length=10, blank=True)
    """Empty for each member's own."""
    hour = models.PositiveSmallIntegerField(default=7)
    created_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("name", "id")
        constraints = (models.CheckConstraint(name="hour_of_day", condition=models.Q(hour__lt=24)),)

    @property
    def number(self) -> int:
        """The whole office is a team that is not stored, and has the number 0."""
        return self.pk or 0


class Digest(models.Model):
    team_number = models.PositiveBigIntegerField()
    """No foreign key: a digest outlives its team."""
    team_name = models.CharField(max_length=100, blank=True)
    day = models.DateField()
    due_at = models.DateTimeField()
    """When it began to wait for the night's work to end."""
    made_at = models.DateTimeField(null=True, db_index=True)
    since = models.DateTimeField(null=True)
    marks = models.JSONField(default=dict)
    """The last change and event that it covers. The next one goes on from these."""
    content = models.JSONField(default=dict)
    """In each language, and by partner, so that each reader is shown their part."""

    class Meta:
        ordering = ("-id",)
        constraints = (
            models.UniqueConstraint(name="one_digest_a_day", fields=["team_number", "day"]),
        )


class DigestMail(models.Model):
    digest = models.ForeignKey(Digest, models.CASCADE, related_name="mails")
    address = models.EmailField()
    key = models.UUIDField(default=uuid.uuid4)
    """Makes the Message-ID, which is the same at each attempt."""
    state = models.CharField(max_length=10, db_index=True)
    due_at = models.DateTimeField()
    """When to try next."""
    attempts = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)

    class State(models.TextChoices):
        DUE = "due"
        SENDING = "sending"
        """The server is being told that the text is whole, and may have taken it already."""
        SENT = "sent"
        UNSURE = "unsure"
        FAILED = "failed"

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(name="one_mail_an_address", fields=["digest", "address"]),
        )
