from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from django.db import models

from tallyport.core.states import Machine


class Identified(models.Model):
    prefix: ClassVar[str]

    class Meta:
        abstract = True

    @property
    def ref(self) -> str:
        """The id that people and scripts see."""
        return f"{self.prefix}_{self.pk}"


class Stateful(Identified):
    machine: ClassVar[Machine]

    state = models.CharField(max_length=20, db_index=True)
    revision = models.PositiveIntegerField(default=0)
    """The number of its latest event."""

    class Meta:
        abstract = True


def state_in(states: Iterable[str]) -> models.Q:
    """For constraints: plain sorted text keeps the migration stable and free of our enums."""
    return models.Q(state__in=sorted(map(str, states)))
