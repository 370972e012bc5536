"""The packs that this home knows."""

from __future__ import annotations

from django.db.models import Max

from tallyport.adapters.pack_loader import PackSource, installed_packs
from tallyport.app.store.models import Delivery
from tallyport.core.errors import UsageError


def known_packs() -> dict[str, PackSource]:
    """The installed ones, and each pack file as it was last used."""
    last = Delivery.objects.values("pack").annotate(last=Max("id")).values("last")
    used = Delivery.objects.filter(pk__in=last).exclude(pack_text="")
    files = {name: PackSource(name, text) for name, text in used.values_list("pack", "pack_text")}
    return {name: PackSource(name) for name in installed_packs()} | files


def known_pack(name: str) -> PackSource:
    """Never a path, so it is safe to take from a request."""
    if source := known_packs().get(name):
        return source
    raise UsageError(f'There is no pack "{name}".')
