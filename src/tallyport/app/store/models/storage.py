from __future__ import annotations

from django.db import models

from tallyport.app.store.models.deliveries import Partner


class Pin(models.Model):
    """A blob that a row is about to name. Once the pin has run out, it goes if none does."""

    key = models.CharField(max_length=64)
    """The hash in its name."""
    partner = models.CharField(max_length=100, blank=True)
    """The slug of whom it is stored for, who may not exist yet."""
    until = models.DateTimeField(db_index=True)

    class Meta:
        constraints = (models.UniqueConstraint(name="one_pin", fields=["key", "partner"]),)


class Archive(models.Model):
    """A ZIP or a saved mail. It is no file in the line, but its bytes are kept."""

    partner = models.ForeignKey(Partner, models.CASCADE, related_name="archives")
    sha256 = models.CharField(max_length=64, db_index=True)
    members = models.JSONField()
    """The hashes of the files in it."""

    class Meta:
        constraints = (models.UniqueConstraint(name="one_archive", fields=["partner", "sha256"]),)


class Erasure(models.Model):
    """Who had a partner erased, and when. Once that is done, it no longer says which."""

    partner = models.OneToOneField(Partner, models.SET_NULL, null=True, related_name="erasure")
    """None once the rows are gone."""
    asked_by = models.TextField()
    asked_at = models.DateTimeField()
    abandons_copies = models.BooleanField(default=False)
    """It does not wait for destinations to take the listings down."""
    done_at = models.DateTimeField(null=True)


class Retention(models.Model):
    """The one row that says how long what is no longer in use is kept."""

    days = models.PositiveIntegerField(null=True)
    """None for ever."""
    applied_on = models.DateField(null=True)
    applied_before = models.DateTimeField(null=True)
    """What was older than this has been removed."""
