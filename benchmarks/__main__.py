"""Time each feature through each interface, beside its peers: `python -m benchmarks [FEATURE...]`.

docs/benchmarks.md has the method.
"""

from __future__ import annotations

import argparse
import signal
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.interfaces import documents, office, tables
from benchmarks.interfaces.lab import Lab, NotDoneError
from benchmarks.interfaces.peers import Peers, install_peers
from benchmarks.interfaces.timings import Timing, markdown

FEATURES = {
    "first": documents.first_files,
    "flyers": documents.flyers,
    "pdfs": documents.text_pdfs,
    "workbooks": tables.workbooks,
    "csv": tables.delimited,
    "own-pack": tables.own_pack,
    "review": documents.review,
    "exports": tables.exports,
    "reports": tables.reports,
    "board": office.board,
    "catalogue": office.catalogue,
    "night": office.night,
}


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("features", nargs="*", metavar="FEATURE", help=", ".join(FEATURES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=float, default=1, help="multiplies both inputs")
    peers = parser.add_mutually_exclusive_group()
    peers.add_argument("--peers", type=Path, metavar="PYTHON", help="default: one is set up")
    peers.add_argument("--no-peers", action="store_true")
    arguments = parser.parse_args()
    if unknown := set(arguments.features) - FEATURES.keys():
        parser.error(f"there is no feature {min(unknown)}; there are {', '.join(FEATURES)}")
    return arguments


def main() -> int:
    arguments = parse()
    peers = Peers(None if arguments.no_peers else arguments.peers or install_peers())
    start, undone = time.monotonic(), []
    timings: list[Timing] = []
    with (
        TemporaryDirectory(prefix="tallyport-") as scratch,
        Lab(Path(scratch), peers, seed=arguments.seed, size=arguments.size) as lab,
    ):
        for name in arguments.features or FEATURES:
            try:
                for times in (1, 10):
                    for timing in FEATURES[name](lab, times):
                        print(timing, file=sys.stderr)
                        timings.append(timing)
            except NotDoneError as error:
                undone.append(f"NOT DONE: {name}: {error}")
                print(undone[-1], file=sys.stderr)
    print(markdown(timings), "", *sorted(peers.notes), *undone, sep="\n")
    print(f"Seed {arguments.seed}; {time.monotonic() - start:.0f} s in all.")
    return int(bool(undone))


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that its servers are stopped.
    sys.exit(main())
