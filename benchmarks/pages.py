"""Time the pages on a crowded home: `python -m benchmarks.pages [FOLDER]`.

A folder that is named is kept, and used as it is the next time.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from importlib.resources import files
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from django.test import Client

from tallyport.app.start import application
from tallyport.cli.main import main as tallyport

CARDS, RECORDS, CLIENTS, MONTHS, REQUESTS = 5000, 20_000, 25, 24, 40


def fill(*, cards: int = CARDS, records: int = RECORDS) -> None:
    from benchmarks.crowd import crowd

    flyers = files("tallyport.packs.tours") / "samples/flyers"
    tapes = files("tallyport.packs.receivables") / "samples"
    with redirect_stdout(sys.stderr):
        for path, pack, country in (
            (flyers, "tours", "PH"),
            (tapes / "faz-de-conta", "receivables", "BR"),
            (tapes / "desarrolladora-ejemplo", "receivables", "MX"),
        ):
            tallyport(
                ["run", str(path), "--pack", pack, "--partner", path.name, "--country", country]
            )
    crowd(cards=cards, records=records, clients=CLIENTS, months=MONTHS)


def measure() -> None:
    from tallyport.app.actions.schedule import tick
    from tallyport.app.features.indicators.ahead import Ahead
    from tallyport.app.store.models import Delivery, File, User, Version

    if not Delivery.objects.exists():
        fill()
    # What the server does in the background.
    tick()
    Ahead().work()
    admin, _ = User.objects.get_or_create(username="timer", name="Timer", role="admin")
    client = Client(headers={"host": "localhost"})
    client.force_login(admin, "django.contrib.auth.backends.ModelBackend")
    record = Version.objects.filter(state="needs_review").latest("id").record_id
    table = File.objects.filter(state="needs_review", table__isnull=False).latest("id").pk
    paths = [
        "/?pack=receivables",
        "/?pack=tours",
        "/?pack=tours&q=japan",
        "/cards/?pack=tours",
        f"/cards/{Delivery.objects.filter(pack='tours').latest('id').pk}/",
        "/overview/?pack=tours",
        "/review/",
        f"/review/records/{record}/",
        f"/review/tables/{table}/",
        "/tours/",
        "/clients/",
        "/clients/partner-1/",
    ]
    time_pages(client, paths)


def time_pages(client: Client, paths: Sequence[str]) -> None:
    """CPU time is that of this thread, and says more than the clock on a busy machine."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    print("| Page | First, ms | Median, ms | 95th percentile, ms | Median CPU, ms | Queries |")
    print("|---|---|---|---|---|---|")
    for path in paths:
        times, worked = [], []
        for _ in range(REQUESTS + 1):
            start, start_of_work = time.perf_counter(), time.thread_time()
            status = client.get(path).status_code
            times.append(1000 * (time.perf_counter() - start))
            worked.append(1000 * (time.thread_time() - start_of_work))
            if status != 200:
                sys.exit(f"{path} answered {status}")
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        first, *rest = times
        figures = first, median(rest), quantiles(rest, n=20)[-1], median(worked), len(queries)
        print(f"| `{path}` |", *(f"{figure:.0f} |" for figure in figures))


def run(measure: Callable[[], None]) -> None:
    with TemporaryDirectory(prefix="tallyport-") as scratch:
        os.environ["TALLYPORT_HOME"] = sys.argv[1] if sys.argv[1:] else scratch
        os.environ.pop("DATABASE_URL", None)
        with application(web=True):
            measure()


if __name__ == "__main__":
    run(measure)
