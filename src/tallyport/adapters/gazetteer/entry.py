"""A place with its names, on its way into the index."""

from __future__ import annotations

from dataclasses import dataclass

from tallyport.core.ports import Place


@dataclass(frozen=True, slots=True)
class Entry:
    place: Place
    names: tuple[str, ...]
    """What a traveller would call it."""
    aliases: tuple[str, ...] = ()
    """Other recorded spellings, which are weaker evidence."""
