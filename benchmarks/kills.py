"""Kill the product again and again, and print what was lost or duplicated.

    python -m benchmarks.kills [--kills 100] [--every-commit] [--postgres] [--seed N]

It exits with 1 if anything was. See docs/crashes.md.
"""

from __future__ import annotations

import argparse
import random
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.crashes.rig import Rig, rigged
from tests.crashes.trials import Tally, Turn, kill_at, kill_at_random, rehearse
from tests.servers.postgres import postgres


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=100, help="how many at random moments")
    parser.add_argument("--every-commit", action="store_true", help="also one at each point")
    parser.add_argument(
        "--share",
        nargs=2,
        type=int,
        default=(1, 1),
        metavar=("K", "N"),
        help="take only the Kth of N shares of the points, to run them side by side",
    )
    parser.add_argument("--postgres", action="store_true", help="on a PostgreSQL that it starts")
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def report(title: str, tally: Tally) -> None:
    lost, doubled = (
        sum(f": {kind}: " in fault for fault in tally.faults) for kind in ("lost", "duplicated")
    )
    print(
        f"{title}: {tally.disturbances} kills, {lost} lost, {doubled} duplicated, "
        f"{len(tally.faults) - lost - doubled} other faults; "
        f'{tally.doubted_mails} mails shown as "may have arrived"'
        + (f"; {tally.missed} points not reached" if tally.missed else ""),
        *tally.faults,
        sep="\n  ",
        flush=True,
    )


@contextmanager
def reported(title: str) -> Iterator[Tally]:
    """Also as far as it got, after Ctrl-C."""
    tally = Tally()
    try:
        yield tally
    except BaseException:
        report(f"{title} (unfinished)", tally)
        raise
    report(title, tally)


def at_every_point(rig: Rig, turn: Turn, share: int, shares: int) -> bool:
    own = [point for point in turn.points if zlib.crc32(point.encode()) % shares == share - 1]
    with reported(f"The {len(own)} points of {turn.step.name}") as tally:
        # Each place in the code once, before any a second time.
        for point in sorted(own, key=lambda point: int(point.rpartition("#")[2])):
            kill_at(rig, turn, point, tally)
    return not tally.faults


def at_random(rig: Rig, turns: dict[str, Turn], *, kills: int, seed: int) -> bool:
    rig.remembers_readings = False
    with reported(f"At random, seed {seed}") as tally:
        kill_at_random(rig, turns, kills=kills, chance=random.Random(seed), tally=tally)
    return not tally.faults


def main() -> int:
    options = parse()
    with (
        TemporaryDirectory() as scratch,
        postgres() if options.postgres else nullcontext() as server,
        rigged(Path(scratch), postgres=server) as rig,
    ):
        turns = rehearse(rig)
        quick_first = sorted(turns.values(), key=lambda turn: len(turn.points))
        chosen = quick_first if options.every_commit else []
        passed = [at_every_point(rig, turn, *options.share) for turn in chosen]
        if options.kills:
            passed.append(at_random(rig, turns, kills=options.kills, seed=options.seed))
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
