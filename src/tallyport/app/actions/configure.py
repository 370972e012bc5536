"""A partner's settings and layouts."""

from __future__ import annotations

from collections.abc import Mapping

from tallyport.app.actions.managing import require_manager
from tallyport.app.stages.lessons.noting import take_back
from tallyport.app.stages.tables.publish import read_held_again
from tallyport.app.store.confirming import reschedule
from tallyport.app.store.layouts import DOCUMENTS, TABLES, add_layout, add_version, latest_layouts
from tallyport.app.store.models import Layout, Partner
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.core.layouts import TableLayout
from tallyport.core.pack import Pack
from tallyport.core.settings import check_setting


def change_settings(slug: str, pack: Pack, changes: Mapping[str, str], *, work: Work) -> None:
    """An empty value goes back to the default. What is held is checked again."""
    require_manager(work.access)
    for name, value in changes.items():
        default = pack.schema.settings[name].default if name in pack.schema.settings else ""
        check_setting(name, value or default, known=pack.schema.settings)
    partner, _ = Partner.objects.get_or_create(slug=slug)
    with partner_transaction(partner.pk):
        partner.refresh_from_db()
        own = partner.settings.get(pack.name, {}) | dict(changes)
        partner.settings[pack.name] = {name: value for name, value in own.items() if value}
        partner.save(update_fields=["settings"])
        reschedule(partner, pack)
        read_held_again(partner.pk, pack.name, work=work, reason="the settings were changed")


def import_layout(slug: str, pack: Pack, layout: TableLayout, *, work: Work) -> Layout | None:
    require_manager(work.access)
    layout.require_fit(pack.schema)
    partner, _ = Partner.objects.get_or_create(slug=slug)
    with partner_transaction(partner.pk):
        added = add_layout(
            layout, partner_id=partner.pk, pack=pack.name, work=work, reason="imported"
        )
        if added:
            read_held_again(partner.pk, pack.name, work=work, reason="a layout was imported")
    return added


def forget_layout(partner: Partner, pack: Pack, number: int, *, work: Work) -> None:
    """What a table's layout published stays. One of documents has all its lessons undone."""
    work.access.require(Right.MANAGE, partner.pk)
    with partner_transaction(partner.pk):
        if any(r.number == number for r in latest_layouts(partner.pk, pack.name, reads=DOCUMENTS)):
            take_back(partner.lessons.filter(pack=pack.name, number=number), work=work)
            return
        if not any(row.number == number for row in latest_layouts(partner.pk, pack.name)):
            raise UsageError(f"{partner.slug} has no layout {number}.")
        add_version(
            None,
            partner_id=partner.pk,
            pack=pack.name,
            reads=TABLES,
            number=number,
            work=work,
            reason="forgotten",
        )
