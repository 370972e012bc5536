from __future__ import annotations

from django.db import models

from tallyport.app.store.models.datasets import Dataset, Edition


class Report(models.Model):
    """The commentary on a dataset, as it is being written."""

    dataset = models.OneToOneField(Dataset, models.PROTECT, related_name="report")
    texts = models.JSONField(default=dict)
    """By language, with placeholders for figures."""
    revision = models.PositiveIntegerField(default=0)
    edited_by = models.TextField()
    edited_at = models.DateTimeField()


class ReportVersion(models.Model):
    """A report as it was approved. Only its delivery is noted afterwards."""

    report = models.ForeignKey(Report, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    texts = models.JSONField()
    facts = models.JSONField()
    """All that its documents show, so that they depend on nothing that can change."""
    confirmed = models.JSONField(default=list)
    """Typed figures that match no indicator, which the approver vouched for."""
    approved_by = models.TextField()
    approved_at = models.DateTimeField()
    delivered_by = models.TextField(blank=True)
    delivered_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(name="one_report_version", fields=["report", "number"]),
        )
