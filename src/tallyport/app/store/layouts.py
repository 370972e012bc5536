"""A partner's layouts, and adding a version to them."""

from __future__ import annotations

from tallyport.app.store.models import Layout
from tallyport.app.store.transitions import Work
from tallyport.core.layouts import TableLayout


def latest_layouts(partner_id: int, pack: str) -> list[Layout]:
    """The standing version of each, newest first."""
    latest = {row.number: row for row in Layout.objects.filter(partner=partner_id, pack=pack)}
    return sorted((row for row in latest.values() if row.content), key=lambda row: -row.pk)


def usable_layouts(partner_id: int, pack: str) -> list[TableLayout]:
    """Also their earlier versions, for old months; but none that a later one corrected."""
    standing: dict[int, TableLayout | None] = {}
    usable = []
    for row in Layout.objects.filter(partner=partner_id, pack=pack).reverse():
        layout = TableLayout.model_validate(row.content) if row.content else None
        latest = standing.setdefault(row.number, layout)
        if layout and latest and layout.agrees_with(latest):
            usable.append(layout.model_copy(update={"values": layout.values | latest.values}))
    return usable


def add_layout(
    layout: TableLayout, *, partner_id: int, pack: str, work: Work, reason: str
) -> Layout | None:
    """None when it teaches nothing. Call it within the partner's transaction."""
    if layout in usable_layouts(partner_id, pack):
        return None
    latest = latest_layouts(partner_id, pack)
    before = layout.likest([TableLayout.model_validate(row.content) for row in latest])
    rows = Layout.objects.filter(partner=partner_id, pack=pack)
    if before is None:
        number, version = max(rows.values_list("number", flat=True), default=0) + 1, 1
    else:
        number, version = latest[before].number, latest[before].version + 1
    return Layout.objects.create(
        partner_id=partner_id,
        pack=pack,
        number=number,
        version=version,
        content=layout.model_dump(mode="json"),
        author=work.actor,
        reason=reason,
        at=work.clock(),
    )
