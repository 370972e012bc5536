from __future__ import annotations

from django.db import models

from tallyport.app.store.models.base import Stateful, state_in
from tallyport.app.store.models.consultations import Consultation
from tallyport.app.store.models.deliveries import Delivery
from tallyport.core.states import FILES, HAS_READING, STOPPED, FileState


class Reading(models.Model):
    """Shared by all files with the same bytes, read as the same format. The text is a blob."""

    sha256 = models.CharField(max_length=64)
    reader_version = models.CharField(max_length=40)
    format = models.CharField(max_length=20)
    pages = models.PositiveIntegerField()
    """Or sheets."""

    class Meta:
        constraints = (
            models.UniqueConstraint(
                name="one_reading", fields=["sha256", "reader_version", "format"]
            ),
        )


class File(Stateful):
    prefix = "f"
    machine = FILES

    delivery = models.ForeignKey(Delivery, models.PROTECT, related_name="files")
    sending = models.PositiveBigIntegerField(default=0)
    """Equal for files sent together, and greater for later ones. A card may take several."""
    name = models.TextField()
    origin = models.TextField()
    """Where it was found, through any archive."""
    sha256 = models.CharField(max_length=64, db_index=True, blank=True)
    size = models.PositiveBigIntegerField()
    duplicate_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    reading = models.ForeignKey(Reading, models.PROTECT, null=True, related_name="+")
    document = models.ForeignKey("Document", models.PROTECT, null=True, related_name="members")
    """What it was last read as."""
    table = models.ForeignKey("Table", models.PROTECT, null=True, related_name="+")
    """The same for a spreadsheet."""
    replaced_by = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    """The resend that took a spreadsheet's place in its dataset."""
    rules = models.CharField(max_length=100, blank=True)
    """The pack version and country that it was last normalized under."""
    problem = models.JSONField(null=True)
    """Why it was refused or failed."""
    page_draft = models.JSONField(null=True)
    """For a page image with one record: what it says alone, by which its other pages are found."""
    consultation = models.ForeignKey(Consultation, models.SET_NULL, null=True, related_name="files")

    class Meta:
        indexes = (
            models.Index(name="files_by_delivery_state", fields=["delivery", "state"]),
            models.Index(name="files_in_line", fields=["state", "delivery", "id"]),
        )
        constraints = (
            models.CheckConstraint(name="file_state_known", condition=state_in(FileState)),
            models.CheckConstraint(
                name="stopped_file_says_why",
                condition=~state_in(STOPPED) | models.Q(problem__isnull=False),
            ),
            models.CheckConstraint(
                name="duplicate_names_its_original",
                condition=~state_in([FileState.DUPLICATE]) | models.Q(duplicate_of__isnull=False),
            ),
            models.CheckConstraint(
                name="extracted_file_has_a_reading",
                condition=~state_in(HAS_READING) | models.Q(reading__isnull=False),
            ),
        )


class Document(models.Model):
    """One reading by a pack of one file, or of several page images together."""

    first_file = models.ForeignKey(File, models.PROTECT, related_name="+")
    rank = models.PositiveBigIntegerField()
    """The id of its newest file: what was sent later wins, whichever job ends first."""
    digest = models.CharField(max_length=64)
    """Equal for documents made of the same bytes."""


class Part(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="parts")
    file = models.ForeignKey(File, models.PROTECT, related_name="parts")
    position = models.PositiveIntegerField()

    class Meta:
        ordering = ("position",)
        constraints = (
            models.UniqueConstraint(name="one_file_a_position", fields=["document", "position"]),
            models.UniqueConstraint(name="one_position_a_file", fields=["document", "file"]),
        )
