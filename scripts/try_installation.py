"""Tries the Tallyport that is installed beside this interpreter, in a data folder of its own.

It runs both main jobs on the bundled samples, and then the web app. It needs nothing but
Tallyport, so it can be run on any system.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distributions
from importlib.resources import files
from importlib.util import find_spec
from tempfile import TemporaryDirectory

import httpx2
import psutil
import pypdfium2

COMMAND = shutil.which("tallyport", path=sysconfig.get_path("scripts")) or "tallyport"
PACKS = files("tallyport") / "packs"


def expect(holds: object, what: str, seen: object = "") -> None:
    if not holds:
        sys.exit(f"FAILED: {what}\n{seen}")
    print(f"ok: {what}", flush=True)


def call(*arguments: object, **settings: str) -> subprocess.CompletedProcess[str]:
    command = [COMMAND, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | settings, capture_output=True, encoding="utf-8")


def output(*arguments: object) -> str:
    done = call(*arguments)
    expect(done.returncode == 0, f"tallyport {arguments[0]}", done.stdout + done.stderr)
    return done.stdout


def try_libraries() -> None:
    found = {one.name for one in distributions() if one.name.startswith("opencv")}
    expect(found == {"opencv-python-headless"}, "the only OpenCV needs no libGL", found)
    if not find_spec("storages"):
        said = call("health", TALLYPORT_STORAGE_URL="s3://none").stderr
        expect("[s3]" in said and "Traceback" not in said, "a missing extra is named", said)


def try_flyers() -> None:
    flyers = [PACKS / "tours/samples/flyers" / n for n in ("el-nido-escape.jpg", "peru-magico.jpg")]
    output("run", *flyers, "--pack", "tours", "--partner", "sampleway", "--country", "PH")
    tours = [json.loads(line) for line in output("export", "--pack", "tours", "--all").splitlines()]
    countries = {country for tour in tours for country in tour["data"]["countries"]}
    is_read = all(tour["data"]["price_from"] for tour in tours) and countries == {"PH", "PE"}
    expect(is_read, "flyers become tours with prices and places", tours)


def try_tape() -> None:
    tape = PACKS / "receivables/samples/faz-de-conta/carteira-2026-11.xlsx"
    output("run", tape, "--pack", "receivables", "--partner", "acme", "--country", "BR")
    indicators = json.loads(output("indicators", "--partner", "acme", "--json"))
    expect(float(indicators["outstanding_balance"]) > 0, "a tape gives indicators", indicators)


@contextmanager
def signed_in() -> Iterator[httpx2.Client]:
    command = [COMMAND, "serve", "--port", "0"]
    with psutil.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address, link = re.findall(
                r"http://\S+", "".join(server.stdout.readline() for _ in "12")
            )
            with httpx2.Client(base_url=address, timeout=120, trust_env=False) as browser:
                submit(browser, link)
                yield browser
        finally:
            # On Windows the command is a launcher, and the server is its child.
            children = server.children(recursive=True)
            server.terminate()
            for child in psutil.wait_procs(children, 5)[1]:
                child.kill()


def submit(browser: httpx2.Client, path: str, **fields: str) -> None:
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', browser.get(path).text)
    answer = browser.post(path, data=dict(hidden) | fields)
    expect(answer.status_code == 302, "a form is taken", answer.text)


def try_pages(browser: httpx2.Client) -> None:
    for path in ("/healthz", "/api/openapi.json", "/", "/catalogue/", "/clients/acme/"):
        page = browser.get(path)
        assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text)
        answers = {one: browser.get(one).status_code for one in assets} | {path: page.status_code}
        expect(set(answers.values()) == {200}, f"{path} with {len(assets)} static files", answers)
    board = browser.get("/", headers={"Accept-Language": "pt-BR"}).text
    expect("Quadro" in board and "/static/" in board, "the board in Portuguese", board)
    submit(browser, "/reports/1/edit/", text="All is well.", approve="1")
    report = browser.get("/reports/1/1/en.pdf").raise_for_status()
    pages = pypdfium2.PdfDocument(report.content)
    text = "".join(page.get_textpage().get_text_range() for page in pages)
    expect("All is well." in text, "a PDF report", text)


def main() -> None:
    for name in [name for name in os.environ if name.startswith(("TALLYPORT_", "DATABASE_URL"))]:
        del os.environ[name]
    with TemporaryDirectory(prefix="tallyport é %41 ", ignore_cleanup_errors=True) as home:
        os.environ["TALLYPORT_HOME"] = home
        try_flyers()
        try_tape()
        with signed_in() as browser:
            try_pages(browser)
        try_libraries()


if __name__ == "__main__":
    main()
