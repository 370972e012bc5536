"""The sample tapes, published for a test's partner, and the figures that they are labelled with."""

import io
import json
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import pypdfium2
from python_calamine import CalamineWorkbook

SAMPLES = files("tallyport.packs.receivables") / "samples"
OCTOBER, NOVEMBER = (f"faz-de-conta/carteira-2026-{month}.xlsx" for month in (10, 11))
STATEMENT = "construtora-exemplar/extrato-2026-11.csv"
LABELS = {
    one["file"]: one["indicators"]
    for one in json.loads((SAMPLES / "labels.json").read_text("utf-8"))
    if "indicators" in one
}


def call(site, *arguments):
    # The queue refuses to work on a thread with Playwright's event loop.
    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(site.line.call, *arguments).result()
    assert result.status == 0, result.out + result.err


def publish(site, *names, partner=None):
    """Gives the latest dataset."""
    from tallyport.app.store.models import Dataset

    partner = partner or site.partner.slug
    scope = ("--pack", "receivables", "--partner", partner, "--country", "BR")
    call(site, "run", *(str(SAMPLES / name) for name in names), *scope)
    return Dataset.objects.filter(partner__slug=partner).latest("as_of")


def exclude(site, dataset, contract, reason):
    file = dataset.published.shares.get().table.file
    call(site, "review", "approve", file.ref, "--exclude", f"{contract}={reason}", "--by", "ana")


def sheets_of(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
    return {sheet.name: sheet.to_python() for sheet in sheets}


def text_of(pdf):
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]
    return " ".join(" ".join(pages).split())
