"""Sending files down the line through any of the interfaces that keep them."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.interfaces.home import Home, Partner
from benchmarks.interfaces.lab import Lab
from benchmarks.interfaces.server import Server
from benchmarks.interfaces.timings import COMMAND, PAGES, REST, timed

KEEPING = (COMMAND, REST, PAGES)


@dataclass(frozen=True, slots=True)
class Sent:
    seconds: float
    """Until every file had settled."""
    home: Home
    partner: Partner
    pack: str

    def rows(self, *options: str) -> list[dict[str, Any]]:
        scope = "--pack", self.pack, "--partner", self.partner.slug
        return list(map(json.loads, self.home.tallyport("export", *scope, *options).splitlines()))


def send(
    lab: Lab,
    through: str,
    files: list[Path],
    pack: str,
    *,
    country: str,
    as_of: str = "",
    server: Server | None = None,
    partner: Partner | None = None,
) -> Sent:
    """From a new partner unless one is given, so that no layout is known."""
    home = server.home if server else lab.home(through)
    partner = partner or home.new_partner(country)
    if through == COMMAND:
        options = ["--pack", pack, "--partner", partner.slug, *["--as-of", as_of] * bool(as_of)]
        seconds, _ = timed(home.json, "run", *files, *options)
    else:
        server = server or lab.server(through)
        upload = server.upload_by_api if through == REST else server.upload_by_page
        form = {"pack": Path(pack).stem} | ({"as_of": as_of} if as_of else {})
        seconds, _ = timed(upload, files, partner, form)
    return Sent(seconds, home, partner, pack)
