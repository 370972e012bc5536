"""Which pack's cards a page is about, and the filters on them."""

from __future__ import annotations

from dataclasses import dataclass

from django.db.models import QuerySet

from tallyport.app.actions.clocks import refresh_clocks
from tallyport.app.reports.board import Filters
from tallyport.app.store.models import Delivery
from tallyport.app.store.packs import known_packs
from tallyport.app.store.workflows import Workflows
from tallyport.app.web.inputs import whole_number
from tallyport.app.web.pages import Request, visible
from tallyport.core.schema import Phase

_LAST_PACK = "last_pack"


@dataclass(frozen=True, slots=True)
class Scope:
    pack: str
    packs: list[str]
    phases: list[Phase]
    cards: QuerySet[Delivery]


def scope_of(request: Request, *, pack: str | None = None) -> Scope:
    """The pack asked for, else the one last looked at, else that of the newest card."""
    refresh_clocks()
    packs, cards = known_packs(), visible(request, Delivery.objects.all())
    pack = pack or request.GET.get("pack") or request.session.get(_LAST_PACK)
    if pack not in packs:
        newest = cards.filter(pack__in=packs).order_by("id").values_list("pack", flat=True).last()
        pack = newest or next(iter(packs))
    assert pack
    if request.session.get(_LAST_PACK) != pack:
        request.session[_LAST_PACK] = pack
    return Scope(pack, list(packs), Workflows([pack]).phases(packs[pack]), cards.filter(pack=pack))


def filters_of(request: Request) -> Filters:
    asked = request.GET
    owner = request.user.pk if asked.get("mine") else whole_number(asked.get("owner"))
    return Filters(
        asked.get("q", "").replace("\0", ""),
        whole_number(asked.get("partner")),
        owner,
        asked.get("standing", ""),
        asked.get("column", "").replace("\0", ""),
    )
