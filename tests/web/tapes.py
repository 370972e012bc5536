"""Small tapes with known values, and the steps by which a person reviews one."""

import io
from datetime import date

from playwright.sync_api import expect

AS_OF = date(2026, 9, 30)
TAX_IDS = {"A-1": "52998224725", "B-2": "11144477735"}
HEADER = "Contract,Tax id,Due date,Amount,Instalment kind"


def tape_lines(months=3):
    """Two contracts, owing 100.50 and 200.50 a month from the October after `AS_OF`."""
    return [HEADER] + [
        f"{contract},{tax_id},{2026 + (9 + n) // 12}-{(9 + n) % 12 + 1:02}-15,{amount},Monthly"
        for (contract, tax_id), amount in zip(TAX_IDS.items(), ("100.50", "200.50"), strict=True)
        for n in range(months)
    ]


def doubtful_lines():
    """Nothing says which of its two columns of amounts is the right one."""
    header, *rows = tape_lines()
    return [
        header.replace("Amount", "Value A") + ",Value B",
        *(f"{row},{300 + number}.25" for number, row in enumerate(rows)),
    ]


def as_csv(lines):
    return "\n".join(lines).encode()


def send_tape(site, content, name="tape.csv", *, as_of=AS_OF, pack=None):
    """Upload lines or bytes, let the line work, and return the file."""
    from django.utils import timezone

    from tallyport.adapters.pack_loader import PackSource
    from tallyport.app.actions.upload import upload
    from tallyport.app.store.transitions import Work

    stream = io.BytesIO(content if isinstance(content, bytes) else as_csv(content))
    (receipt,) = upload(
        [(name, stream)],
        partner=site.partner,
        pack=pack or PackSource("receivables"),
        as_of=as_of,
        work=Work("sender", clock=timezone.now),
    )
    site.settle()
    receipt.file.refresh_from_db()
    return receipt.file


def published(file, field):
    """That field of the rows that are up for the file's dataset, as text."""
    from tallyport.app.store.frames import open_edition

    file.refresh_from_db()
    rows = open_edition(file.table.dataset.published)[1].snapshot.rows
    return [None if value is None else str(value) for value in rows[field]]


def open_table(page, file):
    page.goto(f"/review/tables/{file.pk}/")
    expect(page.get_by_role("heading", name=file.name)).to_be_visible()


def show_view(page, name):
    button = page.get_by_role("button", name=name)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    _until_drawn(page)


def map_column(page, header, field):
    show_view(page, "Columns and words")
    page.get_by_label(header, exact=True).select_option(label=field)
    expect(page.locator(".unsaved")).to_contain_text(f"{header} → {field}")
    _until_drawn(page)


def approve_table(page, file):
    page.get_by_role("button", name="Approve and publish").click()
    expect(page.get_by_text(f"{file.name} is published.")).to_be_visible()


def _until_drawn(page):
    expect(page.locator(".htmx-request, .htmx-settling, .htmx-added")).to_have_count(0)
