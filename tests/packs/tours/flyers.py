"""Tours read from pages of text."""

from dataclasses import dataclass
from datetime import date
from functools import cache

from tallyport.adapters.gazetteer.index import open_gazetteer
from tallyport.adapters.pack_loader import find_pack, load_pack
from tallyport.core.draft import Draft
from tallyport.core.pack import Sender
from tests.pages import part

PACK = load_pack(find_pack("tours"))
gazetteer = cache(open_gazetteer)

DATES = "TRAVEL DATES\nOCT 05-09\nOCT 19-23 (+2K)\nNOV 02-06"
LISTS = """INCLUSIONS | EXCLUSIONS
Roundtrip airfare via Jeju Air | Travel tax P1,620
Hotel with breakfast | Personal expenses
Private coach | Check-in baggage"""


def flyer(
    *,
    year="2030",
    title="AUTUMN IN KOREA",
    duration="5 DAYS / 4 NIGHTS",
    label="for as low as",
    price="P34,800/pax",
    dates=DATES,
    more="",
):
    head = f"[28] {year}\n[70] {title}\n[28] {duration}\n\n{label}\n[50] {price}"
    return f"{head}\n\n{dates}\n\n{LISTS}\n\n{more}"


@dataclass
class Read:
    draft: Draft
    data: dict
    codes: set

    @property
    def departures(self):
        return [(row["start"], row["price"]) for row in self.data["departures"]]


def read_all(*pages, country="PH", traits=(), **options):
    sender = Sender("sunny-holidays", country, date(2029, 6, 1))
    return [
        Read(
            draft,
            PACK.schema.dump(draft.values),
            {problem.code for problem in PACK.check(draft, partner_traits=frozenset(traits))},
        )
        for draft in PACK.read([part(*pages, **options)], sender=sender, gazetteer=gazetteer())
    ]


def read(*pages, **options):
    (only,) = read_all(*pages, **options)
    return only
