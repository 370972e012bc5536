"""Places that published records are sent to, a folder each."""

from __future__ import annotations

from tallyport.adapters.connections import Kinds

DESTINATIONS = Kinds(__name__, {"wordpress": None, "webhook": None})
