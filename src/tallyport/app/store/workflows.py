"""The phases that a partner's deliveries go through."""

from __future__ import annotations

from collections.abc import Iterable

from tallyport.adapters.pack_loader import PackSource, load_pack
from tallyport.app.store.models import Delivery, Workflow
from tallyport.core.schema import Phase


class Workflows:
    """All of them, read in one query."""

    def __init__(self, packs: Iterable[str] | None = None) -> None:
        rows = Workflow.objects.all() if packs is None else Workflow.objects.filter(pack__in=packs)
        self._stored = {(row.pack, row.partner_id): row.phases for row in rows}

    def of(self, card: Delivery) -> list[Phase]:
        return self.phases(PackSource(card.pack, card.pack_text), card.partner_id)

    def phases(self, pack: PackSource, partner_id: int | None = None) -> list[Phase]:
        stored = self._stored.get((pack.name, None))
        phases = [Phase(**phase) for phase in stored] if stored else load_pack(pack).schema.phases
        own = self._stored.get((pack.name, partner_id), []) if partner_id else []
        changes = {phase["name"]: phase for phase in own}
        return [phase.model_copy(update=changes.get(phase.name, {})) for phase in phases]
