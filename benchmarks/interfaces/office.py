"""The board and the catalogue of a busy installation, and its night."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Iterator
from statistics import median

from benchmarks import quiet_night
from benchmarks.interfaces.home import Home
from benchmarks.interfaces.lab import Lab, require
from benchmarks.interfaces.server import Server
from benchmarks.interfaces.timings import COMMAND, PAGES, REST, Timing, Work, timed
from tests.servers.portal import Portal

_REQUESTS = 9


def board(lab: Lab, times: int) -> Iterator[Timing]:
    count = lab.count(200, times)
    home, cards = _filled(lab, "board", count)
    with Server(home, works=False) as server:
        require(server.api("/deliveries")["count"], cards, "the number of cards")
        work = Work("The board", count, "cards")
        yield Timing(work, PAGES, _page(server, "/?pack=tours", shows="partner-1"))
        yield Timing(work, REST, _usual(server.api, "/deliveries?pack=tours&state=in_phase"))
        work = Work("The review queue", count, "cards")
        yield Timing(work, COMMAND, timed(home.json, "review", "list")[0])
        yield Timing(work, PAGES, _page(server, "/review/", shows="/review/records/"))
        yield Timing(work, REST, _usual(server.api, "/review/records"))


def catalogue(lab: Lab, times: int) -> Iterator[Timing]:
    count = lab.count(200, times)
    home, listed = _filled(lab, "catalogue", count)
    with Server(home, works=False) as server:
        links = server.page("/catalogue/sitemap.xml").text.count("/catalogue/tours/")
        require(links, listed, "the number of tours")
        for name, path in (("The catalogue", ""), ("A search of the catalogue", "?q=a&to=142")):
            seconds = _page(server, f"/catalogue/{path}", shows="/catalogue/tours/")
            yield Timing(Work(name, count, "tours"), PAGES, seconds)
        feed = _page(server, "/catalogue/feed.json", shows="/catalogue/tours/")
        yield Timing(Work("The catalogue", count, "tours"), REST, feed)


def night(lab: Lab, times: int) -> Iterator[Timing]:
    """From a portal on loopback, with no pause between requests."""
    count, home = lab.count(6, times), Home(lab.folder())
    with Portal(per_page=quiet_night.PER_PAGE) as portal:
        quiet_night.connect(home, portal, "--set", "pause_seconds=0", files=count)
        for name, downloads in (("A night of new files", count), ("A night with nothing new", 0)):
            portal.downloads.clear()
            seconds, _ = timed(home.tallyport, "nightly")
            require(len(portal.downloads), downloads, "the number of downloads")
            read = home.tallyport("export", "--pack", "tours", "--all")
            require(read.count("\n"), count, "the number of tours")
            yield Timing(Work(name, count, "files"), COMMAND, seconds)


def _filled(lab: Lab, what: str, count: int) -> tuple[Home, int]:
    """The samples that are copied into a crowd are read only once in a run."""
    home, shelf = Home(lab.folder()), lab.home("samples").path / "readings"
    if shelf.exists():
        shutil.copytree(shelf, home.path / "blobs" / "readings")
    made = home.prepare(what, count)
    shutil.copytree(home.path / "blobs" / "readings", shelf, dirs_exist_ok=True)
    return home, made


def _page(server: Server, path: str, *, shows: str) -> float:
    require(shows in server.page(path).text, True, f"whether {path} shows {shows}")
    return _usual(server.page, path)


def _usual(ask: Callable[[str], object], path: str) -> float:
    return median(timed(ask, path)[0] for _ in range(_REQUESTS))
