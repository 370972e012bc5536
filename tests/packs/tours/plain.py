"""Reading text, web pages and sheets as the line does, without its child process."""

from datetime import date
from pathlib import Path

import xlsxwriter

from tallyport.adapters.lazy_gazetteer import LazyGazetteer
from tallyport.adapters.pack_loader import find_pack, load_pack
from tallyport.adapters.readers.formats import identify
from tallyport.adapters.readers.plain.files import read_plain
from tallyport.core.pack import Part, Sender
from tallyport.core.verdict import judge

SUPPLIERS = Path(__file__).with_name("suppliers")


def tours_in(path):
    pack = load_pack(find_pack("tours"))
    part = Part(path.name, read_plain(path, identify(path)), None)
    drafts = pack.read(
        [part], sender=Sender("acme", "PH", date(2045, 1, 2)), gazetteer=LazyGazetteer()
    )
    return [judge(draft, pack=pack) for draft in drafts]


def written(folder, text, name="offer.txt"):
    (folder / name).write_text(text, "utf-8")
    return folder / name


def workbook(path, sheets, merged=()):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for cells in merged:
                sheet.merge_range(cells, "")
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def told(tour):
    """As in "Bali 4/3 USD 399: 03-05 399, 03-12 429 sold out", with any problems after a "!"."""
    values = tour.draft.values
    dates = ", ".join(
        f"{row['start']:%m-%d} {row['price']}{' sold out' * row['sold_out']}"
        for row in values["departures"]
    )
    assert all(row["start"].year == 2045 for row in values["departures"])
    length = f"{values['days'] or ''}/{values['nights'] or ''}"
    line = f"{values['title']} {length} {values['currency']} {values['price_from']}: {dates}"
    return " ! ".join([line.strip(), *(problem.code for problem in tour.problems)])
