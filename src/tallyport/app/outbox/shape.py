"""How the outbox has listings put into words, without knowing what they are."""

from __future__ import annotations

from datetime import datetime
from typing import Any, Protocol

from tallyport.adapters.destinations.port import Happening
from tallyport.app.store.models import Listing


class Shape(Protocol):
    @property
    def setting(self) -> object:
        """What else its bodies depend on. When that changes, everything is sent again."""

    def body(self, listing: Listing, happening: Happening, *, at: datetime) -> Any:
        """JSON values."""
