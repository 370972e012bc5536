"""The memory of a real `serve` while flyers go through: `python -m benchmarks.serve_memory`.

The flyers are uploaded through the API, and it ends when they have settled and the catalogue has
cropped their photos. Memory is the PSS of the whole process tree, which only Linux reports.
"""

from __future__ import annotations

import argparse
import io
import os
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx2
import psutil

from benchmarks.overlap import tour_number
from scripts.draw_samples.canvas import Canvas, Type
from scripts.draw_samples.posters import poster
from tallyport.adapters.readers.limits import MB
from tallyport.app.start import application
from tests.servers.process import HOST, free_port, running

MOST_MB = 512
MOST_GROWTH_MB = 16
"""From the second quarter of the flyers to the last. The first is for warming up."""
_UPLOAD, _PER_PARTNER, _TOURS = 10, 100, 240
_SAMPLE_SECONDS = 0.1

Flyer = tuple[str, bytes]


class Sample(NamedTuple):
    settled: int
    server: float
    children: float


def drawn(*, small: bool) -> Iterator[Flyer]:
    for number in count():
        canvas = _small_flyer(number) if small else poster(tour_number(number % _TOURS))
        canvas.text(canvas.width - 20, canvas.bottom - 16, f"No. {number}", Type(16), "gray", "rm")
        content = io.BytesIO()
        canvas.finish().save(content, "JPEG", quality=86)
        yield f"tour-{number}.jpg", content.getvalue()


def _small_flyer(number: int) -> Canvas:
    """Cheap to read, but it takes every step: second looks, publishing, a photo search."""
    tour, canvas = tour_number(number % _TOURS), Canvas(440, 260)
    start = tour.departures[0].start
    lines = [
        (tour.title, 28),
        ("4 DAYS / 3 NIGHTS", 17),
        (f"From {tour.money(tour.price)} per person", 20),
        (f"Departure: {start:%B %d, %Y}", 17),
    ]
    for row, (text, size) in enumerate(lines):
        canvas.text(20, 40 + 50 * row, text, Type(size, 700), "black")
    return canvas


def copies(folder: Path) -> Iterator[Flyer]:
    """Each time round with more blanks at its end, so that it is read again."""
    paths = [path for path in sorted(folder.iterdir()) if path.suffix not in (".json", ".md")]
    for number, path in enumerate(cycle(paths)):
        yield path.name, path.read_bytes() + b"\n" * (number // len(paths))


def watch(server: psutil.Process, samples: list[Sample], settled: Callable[[], int]) -> None:
    while server.is_running():
        with suppress(psutil.Error):
            own, *children = (
                process.memory_full_info().pss / MB
                for process in (server, *server.children(recursive=True))
            )
            samples.append(Sample(settled(), own, sum(children)))
        time.sleep(_SAMPLE_SECONDS)


def send_through(flyers: Iterator[Flyer], total: int, *, folder: Path) -> list[Sample]:
    from django.utils import timezone

    from tallyport.app.actions.sign_in import first_admin
    from tallyport.app.actions.tokens import make_token
    from tallyport.app.store.models import File, Listing, Partner
    from tallyport.app.store.transitions import Work
    from tallyport.core.states import IN_PROGRESS

    admin, port = first_admin(), free_port()
    assert admin
    token = make_token(admin, "benchmark", work=Work("benchmark", clock=timezone.now))
    headers, settled = {"Authorization": f"Bearer {token}"}, 0
    samples: list[Sample] = []

    def count_settled() -> int:
        return File.objects.exclude(state__in=IN_PROGRESS).count()

    def has_crops_to_do() -> bool:
        published = File.objects.filter(state="published").exists()
        is_listed = Listing.objects.exists() or not published
        return not is_listed or Listing.objects.filter(is_crop_due=True).exists()

    with (
        running(["tallyport", "serve", "--port", port], folder=folder, port=port) as process,
        httpx2.Client(base_url=f"http://{HOST}:{port}", headers=headers, timeout=300) as api,
    ):
        server = psutil.Process(process.pid)
        threading.Thread(target=watch, args=(server, samples, lambda: settled), daemon=True).start()
        for sent in range(0, total, _UPLOAD):
            slug = f"partner-{sent // _PER_PARTNER}"
            Partner.objects.get_or_create(slug=slug, defaults={"country": "PH"})
            files = [("files", flyer) for flyer in islice(flyers, min(_UPLOAD, total - sent))]
            form = {"partner": slug, "pack": "tours"}
            api.post("/api/uploads", data=form, files=files).raise_for_status()
            settled = count_settled()
        while (settled := count_settled()) < total or has_crops_to_do():
            if process.poll() is not None:
                sys.exit(f"The server stopped with {process.returncode}.")
            time.sleep(0.5)
        states = Counter(File.objects.values_list("state", flat=True))
        print(f"{dict(states)}, {Listing.objects.exclude(crop='').count()} photos cropped")
        if states["failed"] or states["refused"]:
            sys.exit("Not every flyer was read.")
        return samples.copy()


def report(samples: list[Sample], total: int) -> bool:
    print("Flyers settled   Server  Children  Together  Peak (MB; the first three are medians)")
    usual = []
    for quarter in range(4):
        if some := [one for one in samples if min(3, 4 * one.settled // total) == quarter]:
            together = [one.server + one.children for one in some]
            usual.append(median(together))
            print(
                f"to {total * (quarter + 1) // 4:<11}{median(one.server for one in some):9.0f}"
                f"{median(one.children for one in some):10.0f}{usual[-1]:10.0f}{max(together):6.0f}"
            )
    peak = max(one.server + one.children for one in samples)
    growth = usual[-1] - usual[-3:][0]
    print(f"Peak {peak:.0f} MB, of at most {MOST_MB}.", end=" ")
    print(f"Growth {growth:+.0f} MB, of at most {MOST_GROWTH_MB}.")
    return peak <= MOST_MB and growth <= MOST_GROWTH_MB


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.serve_memory", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="flyers to use, again and again")
    parser.add_argument("--flyers", type=int, default=200)
    parser.add_argument("--small", action="store_true", help="draw flyers that are quick to read")
    options = parser.parse_args()
    if options.flyers < 1:
        parser.error("--flyers must be at least 1")
    flyers = copies(options.folder) if options.folder else drawn(small=options.small)
    with TemporaryDirectory() as scratch:
        os.environ.update(TALLYPORT_HOME=f"{scratch}/home", DATABASE_URL="")
        with application(web=True):
            samples = send_through(flyers, options.flyers, folder=Path(scratch))
    return int(not report(samples, options.flyers))


if __name__ == "__main__":
    raise SystemExit(main())
