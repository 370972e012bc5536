"""Time the pages on a crowded home: `python -m benchmarks.pages [FOLDER]`.

A folder that is named is kept, and used as it is the next time.
"""

from __future__ import annotations

import os
import sys
import time
from contextlib import redirect_stdout
from importlib.resources import files
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tallyport.app.start import application
from tallyport.cli.main import main as tallyport

CARDS, RECORDS, CLIENTS, MONTHS, REQUESTS = 5000, 20_000, 25, 24, 40


def fill() -> None:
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
    crowd(cards=CARDS, records=RECORDS, clients=CLIENTS, months=MONTHS)


def measure() -> None:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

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
    print(
        "| Page | First, ms | Median, ms | 95th percentile, ms | Queries |\n|---|---|---|---|---|"
    )
    for path in paths:
        times = []
        for _ in range(REQUESTS + 1):
            start = time.perf_counter()
            status = client.get(path).status_code
            times.append(1000 * (time.perf_counter() - start))
            if status != 200:
                sys.exit(f"{path} answered {status}")
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        first, *rest = times
        slow = quantiles(rest, n=20)[-1]
        print(f"| `{path}` | {first:.0f} | {median(rest):.0f} | {slow:.0f} | {len(queries)} |")


if __name__ == "__main__":
    with TemporaryDirectory(prefix="tallyport-") as scratch:
        os.environ["TALLYPORT_HOME"] = sys.argv[1] if sys.argv[1:] else scratch
        os.environ.pop("DATABASE_URL", None)
        with application(web=True):
            measure()
