from __future__ import annotations

from django.db import models

from tallyport.app.store.models.base import Identified, Stateful, state_in
from tallyport.app.store.models.deliveries import Partner
from tallyport.app.store.models.files import Document
from tallyport.core.states import PASSED, VERSIONS, VersionState


class Record(Identified):
    prefix = "r"

    partner = models.ForeignKey(Partner, models.PROTECT, related_name="records")
    pack = models.CharField(max_length=100)
    published = models.OneToOneField("Version", models.PROTECT, null=True, related_name="+")
    last_day = models.DateField(null=True, db_index=True)
    """While it is published: the day after which it expires."""
    confirmed_at = models.DateTimeField(null=True)
    """While it is published with no last day: when a file or a person last vouched for it."""
    confirm_by = models.DateTimeField(null=True, db_index=True)
    resembles = models.JSONField(default=list)
    """The ids of records that it may be a reissue of, until a person has said."""
    keyed_under = models.PositiveIntegerField(default=0)
    """The version of the pack that gave its keys; 0 when they are to be worked out again."""

    class Meta:
        indexes = (models.Index(name="records_to_key", fields=["partner", "pack", "keyed_under"]),)


class IdentityKey(models.Model):
    """A draft is compared only with the records that it shares a key with."""

    record = models.ForeignKey(Record, models.CASCADE, related_name="keys")
    digest = models.BigIntegerField(db_index=True)
    """Of the partner, the pack and the key."""


class Version(Stateful):
    prefix = "v"
    machine = VERSIONS

    record = models.ForeignKey(Record, models.PROTECT, related_name="versions")
    document = models.ForeignKey(Document, models.PROTECT, related_name="versions")
    position = models.PositiveIntegerField()
    """Its place among the records printed in the document."""
    data = models.JSONField()
    evidence = models.JSONField()
    proofs = models.JSONField()
    problems = models.JSONField(default=list)
    accepted = models.JSONField(default=list)
    """Problems that a person settled or waived."""
    draft = models.JSONField()
    """As the pack read it, before any correction. Never changed."""

    class Meta:
        indexes = (models.Index(name="versions_by_place", fields=["document", "position"]),)
        constraints = (
            models.CheckConstraint(name="version_state_known", condition=state_in(VersionState)),
            models.UniqueConstraint(
                name="one_published_version", fields=["record"], condition=state_in(PASSED)
            ),
        )


class Trait(models.Model):
    version = models.ForeignKey(Version, models.CASCADE, related_name="traits")
    name = models.CharField(max_length=200, db_index=True)

    class Meta:
        constraints = (models.UniqueConstraint(name="one_trait", fields=["version", "name"]),)
