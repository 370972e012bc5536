"""Spreadsheets: to indicators, under a user's own pack, and out again as exports and reports."""

from __future__ import annotations

import html
import io
import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

import polars as pl
from pypdf import PdfReader
from python_calamine import CalamineWorkbook

from benchmarks.interfaces import peers, sheets
from benchmarks.interfaces.lab import Lab, require
from benchmarks.interfaces.sending import KEEPING, Sent, send
from benchmarks.interfaces.server import Server, form_in
from benchmarks.interfaces.sheets import AS_OF, PAYMENT_HEADER, TAPE_HEADER, Tape
from benchmarks.interfaces.timings import COMMAND, PAGES, PYTHON, REST, Timing, Work, timed

_SUMMING = """import json, sys, tallyport
path, pack, country, as_of = sys.argv[1:]
rows = tallyport.extract(path, pack, country=country, as_of=as_of or None)
print(json.dumps(str(sum(
    row.values["amount"] - (row.values.get("paid_amount") or 0) for row in rows if row.passed
))))"""


def workbooks(lab: Lab, times: int) -> Iterator[Timing]:
    for name, dressed in (("A plain workbook", False), ("A dressed workbook", True)):
        work = Work(f"{name} to indicators", lab.count(6000, times), "rows")
        tape = sheets.tape(lab.dice(work), work.count)
        path = sheets.write_workbook(lab.folder() / "tape.xlsx", tape, dressed=dressed)
        yield from _to_indicators(lab, work, tape, path)
        yield from lab.peers.time(work, peers.WORKBOOKS, [path], shows=tape.last_contract)


def delimited(lab: Lab, times: int) -> Iterator[Timing]:
    work = Work("A CSV file to indicators", lab.count(20_000, times), "rows")
    tape, path = _tape_as_text(lab, work)
    yield from _to_indicators(lab, work, tape, path)
    dates = [TAPE_HEADER[column] for column in (4, 8, 10)]
    scripts = peers.for_delimited(separator=";", mark=",", dates=dates)
    yield from lab.peers.time(work, scripts, [path], shows=tape.last_contract)


def own_pack(lab: Lab, times: int) -> Iterator[Timing]:
    work, folder = Work("A user's own pack", lab.count(10_000, times), "rows"), lab.folder()
    (pack := folder / "payments.toml").write_text(sheets.PAYMENT_PACK, "utf-8")
    rows = sheets.payments(lab.dice(work), work.count)
    first = sheets.payments(lab.dice("first payments"), 20)
    path, sample = (
        sheets.write_delimited(folder / name, PAYMENT_HEADER, own, separator=",", mark=".")
        for name, own in (("payments.csv", rows), ("sample.csv", first))
    )
    total = sum(row[-1] for row in rows)
    for through in KEEPING:
        # A server knows a pack file once the partner has used it.
        partner = lab.home(through).new_partner("GB")
        lab.home(through).json("run", sample, "--pack", pack, "--partner", partner.slug)
        sent = send(lab, through, [path], str(pack), country="GB", partner=partner)
        kept = pl.read_parquet(_export(sent, folder / "kept.parquet"))
        require(kept.filter(file=path.name)["amount"].sum(), total, "the sum")
        yield Timing(work, through, sent.seconds)
    seconds, found = timed(lab.home(PYTHON).python, "-c", _SUMMING, path, pack, "GB", "")
    require(Decimal(found), total, "the sum")
    yield Timing(work, PYTHON, seconds)
    scripts = peers.for_delimited(separator=",", mark=".", dates=["Paid on"])
    yield from lab.peers.time(work, scripts, [path], shows=rows[-1][0])


def exports(lab: Lab, times: int) -> Iterator[Timing]:
    count, folder = lab.count(4000, times), lab.folder()
    tape, path = _tape_as_text(lab, Work("Exports", count, "rows"))
    sent = _send_tape(lab, COMMAND, path)
    for name, suffix, length, scripts in (
        ("Parquet", "parquet", lambda file: len(pl.read_parquet(file)), {}),
        ("CSV", "csv", lambda file: len(pl.read_csv(file, infer_schema=False)), peers.TO_CSV),
        ("Excel", "xlsx", lambda file: len(_cells(file.read_bytes())[0]) - 1, peers.TO_EXCEL),
        ("JSON with evidence", "jsonl", lambda file: file.read_bytes().count(b"\n"), {}),
    ):
        work = Work(f"Export as {name}", count, "rows")
        seconds, file = timed(_export, sent, folder / f"rows.{suffix}")
        require(length(file), count, "the number of rows")
        yield Timing(work, COMMAND, seconds)
        yield from lab.peers.time(work, scripts, [folder / "rows.parquet"], shows=str(count))
    server = lab.server(REST)
    rows = f"/datasets/{_dataset(server, _send_tape(lab, REST, path))}/rows?limit=1000&offset="
    pages = (len(server.api(f"{rows}{start}")["items"]) for start in range(0, count, 1000))
    seconds, fetched = timed(sum, pages)
    require(fetched, len(tape.rows), "the number of rows")
    yield Timing(work, REST, seconds)


def reports(lab: Lab, times: int) -> Iterator[Timing]:
    work = Work("Write and approve a report", lab.count(10_000, times), "rows")
    tape, path = _tape_as_text(lab, work)
    server = lab.server(PAGES)
    report = f"/reports/{_dataset(server, _send_tape(lab, PAGES, path))}"

    def approve() -> None:
        editor = server.page(f"{report}/edit/?language=en")
        text = html.unescape(re.findall(r"(?s)<textarea.*?>(.*?)</textarea", editor.text)[0])
        form = form_in(editor, "language", "revision", "stamp")
        server.post(f"{report}/edit/", form | {"text": text, "approve": "1"})

    yield Timing(work, PAGES, timed(approve)[0])
    seconds, pdf = timed(server.page, f"{report}/1/en.pdf")
    text = "".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf.content)).pages)
    require(f"{tape.balance:,}" in text, True, "whether the PDF shows the balance")
    yield Timing(Work("The report as PDF", work.count, "rows"), PAGES, seconds)
    seconds, book = timed(server.page, f"{report}/1/en.xlsx")
    shows = any(float(tape.balance) in row for sheet in _cells(book.content) for row in sheet)
    require(shows, True, "whether the workbook shows the balance")
    yield Timing(Work("The report as Excel", work.count, "rows"), PAGES, seconds)


def _to_indicators(lab: Lab, work: Work, tape: Tape, path: Path) -> Iterator[Timing]:
    for through in KEEPING:
        sent = _send_tape(lab, through, path)
        seconds, shown = timed(_indicators, lab, through, sent)
        shows = str(tape.balance) in shown.replace(",", "")
        require(shows, True, f"whether {through} shows the balance")
        yield Timing(work, through, sent.seconds + seconds)
    seconds, found = timed(
        lab.home(PYTHON).python, "-c", _SUMMING, path, "receivables", "BR", AS_OF
    )
    require(Decimal(found), tape.balance, "the balance")
    yield Timing(work, PYTHON, seconds)


def _indicators(lab: Lab, through: str, sent: Sent) -> str:
    if through == COMMAND:
        return sent.home.tallyport("indicators", "--partner", sent.partner.slug, "--json")
    server = lab.server(through)
    if through == REST:
        return str(server.api(f"/datasets/{_dataset(server, sent)}/indicators"))
    # The page rounds its figures, and its download has them whole.
    return "".join(
        server.page(f"/clients/{sent.partner.slug}/{q}").text for q in ("", "?format=csv")
    )


def _tape_as_text(lab: Lab, work: Work) -> tuple[Tape, Path]:
    tape, path = sheets.tape(lab.dice(work), work.count), lab.folder() / "tape.csv"
    return tape, sheets.write_delimited(path, TAPE_HEADER, tape.rows, separator=";", mark=",")


def _send_tape(lab: Lab, through: str, path: Path) -> Sent:
    return send(lab, through, [path], "receivables", country="BR", as_of=str(AS_OF))


def _dataset(server: Server, sent: Sent) -> int:
    published = server.api(f"/datasets?partner={sent.partner.slug}")["items"]
    require(len(published), 1, "the number of published tapes")
    return int(published[0]["id"])


def _export(sent: Sent, path: Path) -> Path:
    sent.home.tallyport("export", "--pack", sent.pack, "--partner", sent.partner.slug, "-o", path)
    return path


def _cells(content: bytes) -> list[list[list[object]]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
    return [sheet.to_python() for sheet in sheets]
