"""Kill the product again and again, and print what was lost or duplicated.

    python -m benchmarks.kills [--kills 100] [--every-commit] [--postgres] [--seed N]

It exits with 1 if anything was. See docs/crashes.md.
"""

from __future__ import annotations

import argparse
import random
import sys
import zlib
from contextlib import nullcontext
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


def report(title: str, tally: Tally) -> bool:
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
    return not tally.faults


def at_every_point(rig: Rig, turn: Turn, share: int, shares: int) -> bool:
    tally = Tally()
    for point in turn.points:
        if zlib.crc32(point.encode()) % shares == share - 1:
            kill_at(rig, turn, point, tally)
    return report(f"Each point of {turn.step.name}", tally)


def at_random(rig: Rig, turns: dict[str, Turn], *, kills: int, seed: int) -> bool:
    tally, rig.remembers_readings = Tally(), False
    kill_at_random(rig, turns, kills=kills, chance=random.Random(seed), tally=tally)
    return report(f"At random, seed {seed}", tally)


def main() -> int:
    options = parse()
    with (
        TemporaryDirectory() as scratch,
        postgres() if options.postgres else nullcontext() as server,
        rigged(Path(scratch), postgres=server) as rig,
    ):
        turns = rehearse(rig)
        chosen = turns.values() if options.every_commit else ()
        passed = [at_every_point(rig, turn, *options.share) for turn in chosen]
        if options.kills:
            passed.append(at_random(rig, turns, kills=options.kills, seed=options.seed))
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
