"""Time and peak memory of backup, restore and verify, on some data and on ten times as much.

python -m benchmarks.backups [--megabytes 100]
"""

from __future__ import annotations

import argparse
import io
import os
import random
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

_COMMAND = [sys.executable, "-c", "from tallyport.cli.main import script; exit(script())"]
_BLOB_BYTES, _ROW_BYTES = 250_000, 2_500


def fill(megabytes: int) -> None:
    """Half of it in originals, and half in rows."""
    from django.utils import timezone

    from tallyport.app.start import application

    with application():
        from tallyport.app.store.blobs import store_original
        from tallyport.app.store.models import Archive, ModelCall, Partner

        partner, chance, now = Partner.objects.create(slug="a"), random.Random(1), timezone.now()
        call = {"at": now, "day": now.date(), "counted": 0, "reply": "x" * _ROW_BYTES}
        for _ in range(megabytes * 500_000 // _BLOB_BYTES):
            sha256, _ = store_original(io.BytesIO(chance.randbytes(_BLOB_BYTES)))
            Archive.objects.create(partner=partner, sha256=sha256, members=[])
            calls = [ModelCall(**call) for _ in range(_BLOB_BYTES // _ROW_BYTES)]
            ModelCall.objects.bulk_create(calls)


def _measure(command: list[str], home: Path) -> str:
    env = os.environ | {
        "TALLYPORT_HOME": str(home),
        "DATABASE_URL": "",
        "TALLYPORT_STORAGE_URL": "",
    }
    started, peak = time.monotonic(), 0
    process = psutil.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        sys.exit(process.stderr.read().decode())
    return f"{time.monotonic() - started:6.1f} s {peak / 1e6:5.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=100)
    small = parser.parse_args().megabytes
    for size in (small, 10 * small):
        with TemporaryDirectory() as name:
            old, new, file = (Path(name, one) for one in ("old", "new", "backup.tar"))
            filling = f"from benchmarks.backups import fill; fill({size})"
            _measure([sys.executable, "-c", filling], old)
            for home, *order in ((old, "backup", file), (new, "restore", file), (new, "verify")):
                measured = _measure([*_COMMAND, *map(str, order)], home)
                print(f"{size:6} MB {order[0]:8}{measured}", flush=True)


if __name__ == "__main__":
    main()
