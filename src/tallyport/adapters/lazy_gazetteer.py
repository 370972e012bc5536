"""A gazetteer that costs nothing until a pack asks for a place."""

from __future__ import annotations

from collections.abc import Sequence

from tallyport.core.ports import Place


class LazyGazetteer:
    def lookup(self, name: str) -> Sequence[Place]:
        from tallyport.adapters.gazetteer.index import open_gazetteer

        return open_gazetteer().lookup(name)
