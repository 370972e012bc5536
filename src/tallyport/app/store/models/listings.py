from __future__ import annotations

from django.db import models

from tallyport.app.store.models.deliveries import Partner
from tallyport.app.store.models.records import Record, Version


class Website(models.Model):
    """The one row that says how the agency appears to the public."""

    settings = models.JSONField(default=dict)
    logo = models.TextField(blank=True)
    """The name of a PNG in the storage."""


class Terms(models.Model):
    """How one partner's records are offered to the public."""

    partner = models.OneToOneField(Partner, models.CASCADE, related_name="terms")
    settings = models.JSONField(default=dict)


class Listing(models.Model):
    """A record as the public sees it. Every destination is fed from here."""

    record = models.OneToOneField(Record, models.CASCADE, related_name="listing")
    version = models.ForeignKey(Version, models.PROTECT, null=True, related_name="+")
    """The published one that it was made from."""
    terms = models.CharField(max_length=20, blank=True)
    """Stands for the markup, rates and names that it was made under."""
    good_until = models.DateField(null=True)
    """The last day on which none of its dates has passed."""
    is_being_confirmed = models.BooleanField(default=False)
    missing_rate = models.CharField(max_length=3, blank=True)
    """The currency for want of whose rate it has no offer."""
    checksum = models.PositiveBigIntegerField(default=0, db_index=True)
    """Of the facets, so that the sum of this column tells whether any have changed."""
    changed_at = models.DateTimeField(null=True)
    """None until it has had an offer."""
    fingerprint = models.CharField(max_length=64, blank=True)
    """Of the offer and its photo; empty with no offer."""

    photo = models.TextField(blank=True)
    """The name of a JPEG in the storage."""
    photo_choice = models.CharField(max_length=10, default="crop")
    """`crop`, `upload` or `none`."""
    crop = models.TextField(blank=True)
    cropped_from = models.CharField(max_length=100, blank=True)
    """The document and the place in it that the crop was sought for."""
    is_crop_due = models.BooleanField(default=False, db_index=True)

    facets = models.JSONField(null=True)
    """What the offer is found and sorted by."""
    offer = models.JSONField(null=True)
    """None while there is nothing to show."""

    class Meta:
        indexes = (
            # So that looking for outdated listings reads none of the offers.
            models.Index(
                name="listing_made_from",
                fields=["version", "record", "terms", "good_until"],
            ),
            models.Index(
                name="listings_being_confirmed",
                fields=["record"],
                condition=models.Q(is_being_confirmed=True),
            ),
        )
