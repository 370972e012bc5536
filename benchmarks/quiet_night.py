"""Time a night in which none of a portal's files has changed: `python -m benchmarks.quiet_night`.

The first night takes several minutes: it downloads at the default pace, and reads every file.
"""

from __future__ import annotations

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.interfaces.home import Home
from tests.line.files import write_pdf
from tests.servers.portal import Portal

FILES, PER_PAGE, NIGHTS = 200, 20, 4


def connect(home: Home, portal: Portal, *options: str, files: int) -> None:
    with TemporaryDirectory() as folder:
        for number in range(files):
            lines = f"Seoul Tour {number}", "5 Days 4 Nights", f"USD {500 + number} per person"
            portal.put(f"{number}.pdf", write_pdf(Path(folder, "flyer.pdf"), *lines).read_bytes())
    home.tallyport("hosts", "allow", portal.host)
    source = "portal", "--partner", "north", "--pack", "tours", "--set", f"url={portal.url}"
    home.tallyport("source", "add", *source, *options)


def main(home: Home, portal: Portal) -> None:
    connect(home, portal, files=FILES)
    for night in range(1, NIGHTS + 1):
        portal.requests.clear()
        portal.downloads.clear()
        start = time.perf_counter()
        home.tallyport("nightly")
        print(
            f"Night {night}: {time.perf_counter() - start:.1f} s, "
            f"{len(portal.requests)} requests, {len(portal.downloads)} downloads"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, Portal(per_page=PER_PAGE) as started:
        main(Home(Path(scratch)), started)
