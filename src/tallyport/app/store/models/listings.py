from __future__ import annotations

from django.db import models

from tallyport.app.store.models.records import Record, Version


class Listing(models.Model):
    """A record as the public sees it. Every destination is fed from here."""

    record = models.OneToOneField(Record, models.CASCADE, related_name="listing")
    version = models.ForeignKey(Version, models.PROTECT, null=True, related_name="+")
    """The published one that it was made from."""
    offer = models.JSONField(null=True)
    """None while there is nothing to show."""
    fingerprint = models.CharField(max_length=64, blank=True)
    """Of the offer and its photo; empty with no offer."""
    photo = models.TextField(blank=True)
    """The name of a JPEG in the storage."""
