"""Flyers and text PDFs: down the line, and through review."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from datetime import date, timedelta
from pathlib import Path
from random import Random

from benchmarks.interfaces import peers, sheets
from benchmarks.interfaces.home import Home
from benchmarks.interfaces.lab import Lab, require
from benchmarks.interfaces.sending import KEEPING, Sent, send
from benchmarks.interfaces.server import Server, form_in
from benchmarks.interfaces.timings import COMMAND, PYTHON, REST, Timing, Work, timed
from scripts.draw_samples.posters import poster
from scripts.draw_samples.tour import TOURS, Departure, Tour
from tests.line.files import write_pdf

Writer = Callable[[Path, Tour], Path]

_PLACES = ["Palawan", "Bohol", "Cebu", "Seoul", "Tokyo", "Osaka", "Taipei", "Hanoi", "Bangkok"]
_PRICES = """import json, sys, tallyport
records = [r for path in sys.argv[1:] for r in tallyport.extract(path, "tours", country="PH")]
print(json.dumps([int(record.values["price_from"]) for record in records]))"""


def first_files(lab: Lab, times: int) -> Iterator[Timing]:
    """The very first command in a data folder, and a new server's first and second uploads."""
    if times > 1:
        return
    dice = lab.dice("first")
    tapes = [sheets.tape(dice, 1000) for _ in range(2)]
    books = [sheets.write_workbook(lab.folder() / "tape.xlsx", tape) for tape in tapes]
    pdfs, _ = _inputs(lab, Work("first", 2, "files"), _as_text)
    lab.home(COMMAND).tallyport("run", pdfs[0], "--pack", "tours", "--partner", "indexing")
    yield Timing(Work("--help", 1, "call"), COMMAND, timed(Home(Path()).tallyport, "--help")[0])
    for kind, pack, country, as_of, files in (
        ("tape", "receivables", "BR", str(sheets.AS_OF), books),
        ("text PDF", "tours", "PH", "", pdfs),
    ):
        options = ["--pack", pack, "--partner", "new", "--country", country]
        options += ["--as-of", as_of] * bool(as_of)
        seconds, report = timed(Home(lab.folder()).json, "run", files[0], *options)
        require(report["files"][0]["state"], "published", "its state")
        yield Timing(Work(f"A first small {kind}", 1, "file"), COMMAND, seconds)
        with Server(Home(lab.folder())) as server:
            for turn, file in zip(("first", "second"), files, strict=True):
                sent = send(lab, REST, [file], pack, country=country, as_of=as_of, server=server)
                require(server.api("/files")["items"][-1]["state"], "published", "its state")
                yield Timing(Work(f"A {turn} small {kind}", 1, "file"), REST, sent.seconds)


def flyers(lab: Lab, times: int) -> Iterator[Timing]:
    yield from _read(lab, Work("Flyers", lab.count(1, times), "pictures"), _drawn, peers.PICTURES)


def text_pdfs(lab: Lab, times: int) -> Iterator[Timing]:
    work = Work("Text PDFs", lab.count(5, times), "files")
    yield from _read(lab, work, _as_text, peers.TEXT_PDFS)


def review(lab: Lab, times: int) -> Iterator[Timing]:
    """Each flyer has two prices. A person opens it, chooses the higher and approves."""
    work = Work("Review and approve", lab.count(1, times), "records")
    files, tours = _inputs(lab, work, _with_two_prices)
    for through in KEEPING:
        sent = send(lab, through, files, "tours", country="PH")
        held = [row for row in sent.rows("--all") if row["state"] == "needs_review"]
        require(len(held), work.count, "the number held")
        prices = {file.name: tour.price + 50 for file, tour in zip(files, tours, strict=True)}
        seconds = sum(timed(_approve, lab, through, r["id"], prices[r["file"]])[0] for r in held)
        require(_prices(sent), sorted(prices.values()), "what is published")
        yield Timing(work, through, seconds)


def _approve(lab: Lab, through: str, record: str, price: int) -> None:
    number, changes = record.removeprefix("r_"), {"price_from": str(price)}
    if through == COMMAND:
        lab.home(through).json("review", "show", record)
        lab.home(through).json("review", "approve", record, "--set", f"price_from={price}")
    elif through == REST:
        lab.server(through).api(f"/review/records/{number}")
        lab.server(through).api(f"/review/records/{number}/approve", json={"changes": changes})
    else:
        server = lab.server(through)
        form = form_in(server.page(f"/review/records/{number}/"), "version", "revision")
        server.post(f"/review/records/{number}/approve", form | {"changes": json.dumps(changes)})


def _read(lab: Lab, work: Work, write: Writer, scripts: Mapping[str, str]) -> Iterator[Timing]:
    files, tours = _inputs(lab, work, write)
    prices = sorted(tour.price for tour in tours)
    for through in KEEPING:
        sent = send(lab, through, files, "tours", country="PH")
        require(_prices(sent, "--all"), prices, "what was read")
        yield Timing(work, through, sent.seconds)
    seconds, found = timed(lab.home(PYTHON).python, "-c", _PRICES, *files)
    require(sorted(found), prices, "what was read")
    yield Timing(work, PYTHON, seconds)
    yield from lab.peers.time(work, scripts, files, shows="inclusions")


def _prices(sent: Sent, *options: str) -> list[int]:
    return sorted(int(row["data"]["price_from"] or 0) for row in sent.rows(*options))


def _inputs(lab: Lab, work: Work, write: Writer) -> tuple[list[Path], list[Tour]]:
    dice, folder = lab.dice(work), lab.folder()
    tours = [_tour(dice) for _ in range(work.count)]
    return [write(folder / f"tour-{n}", tour) for n, tour in enumerate(tours)], tours


def _tour(dice: Random) -> Tour:
    base, price = TOURS["el_nido"], dice.randint(120, 900) * 100
    first = date(2045, 1, 1) + timedelta(dice.randint(0, 200))
    starts = [first + timedelta(weeks=3 * n) for n in range(len(base.departures))]
    departures = [Departure(start=day, end=day + timedelta(base.days - 1)) for day in starts]
    title = f"{sheets.name(dice, 1)} {dice.choice(_PLACES)}"
    return base.model_copy(update={"title": title, "price": price, "departures": departures})


def _drawn(path: Path, tour: Tour) -> Path:
    poster(tour).finish().save(path.with_suffix(".jpg"), quality=86, dpi=(150, 150))
    return path.with_suffix(".jpg")


def _as_text(path: Path, tour: Tour, *more: str) -> Path:
    head = tour.title.upper(), tour.duration, f"For as low as PHP {tour.price:,} per person"
    dates = "TRAVEL DATES", *map(tour.dates, tour.departures)
    return write_pdf(path.with_suffix(".pdf"), *head, *dates, *more, "INCLUSIONS", *tour.inclusions)


def _with_two_prices(path: Path, tour: Tour) -> Path:
    return _as_text(path, tour, f"For as low as PHP {tour.price + 50:,} per person")
