"""Time and memory of `tallyport run` on each bomb: `python -m benchmarks.bad_files [WORD...]`.

With words, only the files whose names hold one. It exits with 1 if any outcome is not the due one.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tallyport.adapters.readers.limits import MB
from tests.bad_inputs.bombs import CASES
from tests.bad_inputs.bombs.case import HELD, READ
from tests.tables.driver import AS_OF

_SAMPLE_SECONDS = 0.05


def measure(path: Path, *, pack: str, partner: str) -> tuple[str, float, int, int]:
    """The outcome, the seconds, and the peak megabytes of the command and of all its processes."""
    command = ["tallyport", "run", path, "--pack", pack, "--partner", partner, "--country", "BR"]
    command += ["--json", *(["--as-of", str(AS_OF)] if pack == "receivables" else [])]
    report, parent, tree, start = path.with_name("report"), 0, 0, time.perf_counter()
    with report.open("wb") as out:
        run = psutil.Popen(command, stdout=out, stderr=subprocess.DEVNULL)
        while run.poll() is None:
            with suppress(psutil.Error):
                own, *others = (one.memory_info().rss for one in (run, *run.children(True)))
                parent, tree = max(parent, own), max(tree, own + sum(others))
            time.sleep(_SAMPLE_SECONDS)
    seconds, file = time.perf_counter() - start, json.loads(report.read_bytes())["files"][0]
    has_cause = file["problems"] and file["state"] != HELD
    outcome = file["problems"][0]["code"] if has_cause else file["state"]
    return READ if outcome == "published" else outcome, seconds, parent // MB, tree // MB


def main(words: list[str], folder: Path) -> int:
    os.environ["TALLYPORT_HOME"] = str(folder / "home")
    subprocess.run(["tallyport", "review", "list"], check=True, capture_output=True)
    print(f"{'File':40}{'Outcome':18}{'Seconds':>8}{'Parent MB':>11}{'All MB':>8}")
    wrong = 0
    for number, (name, case) in enumerate(CASES.items()):
        if words and not any(word in name for word in words):
            continue
        (path := folder / "file").write_bytes(case.make())
        outcome, seconds, parent, tree = measure(path, pack=case.pack, partner=f"p{number}")
        note = "" if outcome == case.outcome else f"  should be {case.outcome}"
        wrong += bool(note)
        print(f"{name:40}{outcome:18}{seconds:8.1f}{parent:11}{tree:8}{note}", flush=True)
    return min(wrong, 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", metavar="WORD")
    with TemporaryDirectory() as scratch:
        sys.exit(main(parser.parse_args().words, Path(scratch)))
