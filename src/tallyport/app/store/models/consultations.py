from __future__ import annotations

from django.db import models

from tallyport.app.store.models.base import state_in
from tallyport.core.states import ConsultationState


class Consultation(models.Model):
    """One showing of a document to the models. Its files point to it, until there is a newer."""

    state = models.CharField(max_length=20, db_index=True)
    pages = models.JSONField()
    """The ids of its files, in order."""
    drafts = models.JSONField(null=True)
    """What the rules have just read or, once it is ready, what came of weighing that."""
    traits = models.JSONField(default=list)
    """Those of the rules' drafts, for the checks of other documents that do not wait for it."""
    asked_by = models.TextField(blank=True)
    """The person who asked for it, if the policy did not."""
    answered_by = models.TextField(blank=True)
    message = models.TextField(blank=True)
    """Why there is no answer."""
    failures = models.PositiveIntegerField(default=0)
    retry_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (
            models.CheckConstraint(
                name="consultation_state_known", condition=state_in(ConsultationState)
            ),
            models.CheckConstraint(
                name="postponed_consultation_has_a_time",
                condition=~state_in([ConsultationState.POSTPONED])
                | models.Q(retry_at__isnull=False),
            ),
        )
