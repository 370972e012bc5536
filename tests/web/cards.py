"""Cards and files for the board's tests."""

import io
from datetime import UTC, datetime

MONDAY = datetime(2031, 3, 3, 9, tzinfo=UTC)
PARTIAL = {"headers": {"HX-Request": "true"}}
_HEADER = "Contract,Due date,Amount\n"


def tape(name="tape.csv", *, total="300.50"):
    rows = "A-1,2031-01-15,100.25\nA-1,2031-02-15,100.25\nB-2,2031-02-20,100.00\n"
    file = io.BytesIO(f"Position: 2031-02-28\n{_HEADER}{rows}Total,,{total}\n".encode())
    file.name = name
    return file


def new_card(site, column="prepare", *, at=None, **facts):
    from django.utils import timezone

    from tallyport.adapters.pack_loader import PackSource
    from tallyport.app.actions.cards import create_card
    from tallyport.app.store.transitions import Work

    work = Work("setup", clock=(lambda: at) if at else timezone.now)
    pack = PackSource("receivables")
    return create_card(partner=site.partner, pack=pack, column=column, work=work, **facts)


def change(client, card, do, **sent):
    response = client.post(f"/cards/{card.pk}/change/", {"do": do, **sent}, **PARTIAL)
    card.refresh_from_db()
    return response
