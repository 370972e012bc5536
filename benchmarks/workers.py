"""Flyers a minute with one worker and with two, each on one core: `python -m benchmarks.workers`.

Each run starts a PostgreSQL of its own, on the machine's further cores. With only two, it shares
the workers' cores in both runs, so that one worker gets no spare core that two must do without.
The clock runs from when the flyers are received until the last has settled, with the models already
loaded. The two runs alternate, and their medians are compared.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
import psycopg

from benchmarks.overlap import draw, tour_number
from tallyport.adapters.models.settings import VARIABLES
from tallyport.core.states import IN_PROGRESS
from tests.servers.postgres import postgres

TARGET = 1.8
_KINDS = (".jpg", ".jpeg", ".png", ".webp", ".pdf")
_MOST_DRAWN = 200
_WARMING = 2
"""For each worker: as many as it takes at once."""
_SECONDS = """
SELECT extract(epoch FROM max(at) - max(at) FILTER (WHERE store_loggedevent.name = 'receive'))
FROM store_loggedevent WHERE file_id > %s
"""


def timed(flyers: list[Path], *, warming: list[Path], cores: list[int], spare: list[int]) -> float:
    os.sched_setaffinity(0, spare or cores)  # The database inherits it.
    with TemporaryDirectory() as home, postgres() as server:
        return _run(flyers, warming=warming, cores=cores, url=server.create_database(), home=home)


def _run(
    flyers: list[Path], *, warming: list[Path], cores: list[int], url: str, home: str
) -> float:
    ignored = (*VARIABLES, "TALLYPORT_STORAGE_URL")
    environment = {name: value for name, value in os.environ.items() if name not in ignored}
    environment |= {"TALLYPORT_HOME": home, "DATABASE_URL": url}

    def start(*arguments: object, core: int | None = None) -> psutil.Popen:
        # Pinned from its first moment, since a worker sizes itself to the cores that it finds.
        pin = None if core is None else lambda: os.sched_setaffinity(0, {core})
        command = ["tallyport", *map(str, arguments)]
        process = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL, preexec_fn=pin)
        stack.callback(process.wait)
        stack.callback(lambda: process.poll() is None and process.terminate())
        return process

    def value(sql: str, *values: object) -> float:
        return float(database.execute(sql, values).fetchone()[0])

    def wait_for(condition: Callable[[], object], *watched: psutil.Popen) -> None:
        while not condition():
            if any(process.poll() for process in (*workers, *watched)):
                raise SystemExit("A tallyport command failed.")
            time.sleep(0.5)

    with psycopg.connect(url, autocommit=True) as database, ExitStack() as stack:
        scope = ("--pack", "tours", "--country", "PH", "--partner")
        start("review", "list").wait()
        workers = [start("worker", core=core) for core in cores]
        wait_for(lambda: value("SELECT count(*) FROM store_workerbeat") == len(cores))
        start("run", *warming, *scope, "warming").wait()
        earlier, used = int(value("SELECT max(id) FROM store_file")), _processor_seconds(workers)
        sender = start("run", *flyers, *scope, "measured")
        wait_for(lambda: value("SELECT max(id) FROM store_file") > earlier, sender)
        # Its watching would take time from the workers' cores.
        sender.terminate()
        moving = "SELECT count(*) FROM store_file WHERE state = ANY(%s)"
        wait_for(lambda: not value(moving, list(map(str, IN_PROGRESS))))
        seconds, used = value(_SECONDS, earlier), _processor_seconds(workers) - used
        states = database.execute("SELECT state FROM store_file WHERE id > %s", [earlier])
        print(
            f"{len(cores)} worker(s): {seconds:.1f} s, {60 * len(flyers) / seconds:.1f} flyers a "
            f"minute, {used:.1f} s of processor time, {dict(Counter(s for (s,) in states))}"
        )
    return seconds


def _processor_seconds(workers: list[psutil.Popen]) -> float:
    processes = [one for worker in workers for one in (worker, *worker.children(recursive=True))]
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def _drawn(numbers: range, folder: Path) -> list[Path]:
    for number in numbers:
        draw(tour_number(number), number, folder / f"{number:03}.jpg")
    return [folder / f"{number:03}.jpg" for number in numbers]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.workers", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="default: flyers that it draws")
    parser.add_argument("--flyers", type=int, default=100, metavar="N", help="at most so many")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 10), metavar="N")
    options = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    if len(cores) < 2:
        parser.error("it needs two cores, and a system that can pin a process to one")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if options.folder:
            found = sorted(one for one in options.folder.rglob("*") if one.suffix.lower() in _KINDS)
        else:
            found = _drawn(range(min(options.flyers, _MOST_DRAWN)), folder)
        if not (flyers := found[: max(0, options.flyers)]):
            parser.error("there are no flyers")
        warming = _drawn(range(_MOST_DRAWN, _MOST_DRAWN + 2 * _WARMING), folder)
        seconds = [
            timed(flyers, warming=warming[: count * _WARMING], cores=cores[:count], spare=cores[2:])
            for count in (1, 2) * options.rounds
        ]
    one, two = median(seconds[::2]), median(seconds[1::2])
    print(f"Two workers do {one / two:.2f} times the flyers of one; the target is {TARGET}.")
    return int(one / two < TARGET)


if __name__ == "__main__":
    raise SystemExit(main())
