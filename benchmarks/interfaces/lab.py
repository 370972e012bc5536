"""The data folders, servers and dice of one run."""

from __future__ import annotations

import itertools
import random
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

from benchmarks.interfaces.home import Home
from benchmarks.interfaces.home import NotDoneError as NotDoneError
from benchmarks.interfaces.peers import Peers
from benchmarks.interfaces.server import Server

T = TypeVar("T")


class Lab(ExitStack):
    """Each interface has a data folder of its own, so that none finds a file already read."""

    def __init__(self, scratch: Path, peers: Peers, *, seed: int, size: float) -> None:
        super().__init__()
        self.peers = peers
        self._scratch, self._seed, self._size = scratch, seed, size
        self._numbers = itertools.count()
        self._homes: dict[str, Home] = {}
        self._servers: dict[str, Server] = {}

    def count(self, small: int, times: int) -> int:
        return max(1, round(small * self._size)) * times

    def dice(self, *about: object) -> random.Random:
        """The same for the same seed, whichever other features are run."""
        return random.Random(repr((self._seed, *about)))

    def folder(self) -> Path:
        folder = self._scratch / str(next(self._numbers))
        folder.mkdir()
        return folder

    def home(self, through: str) -> Home:
        if through not in self._homes:
            self._homes[through] = Home(self.folder())
        return self._homes[through]

    def server(self, through: str) -> Server:
        if through not in self._servers:
            self._servers[through] = self.enter_context(Server(self.home(through)))
        return self._servers[through]


def require(found: T, wanted: T, what: str) -> None:
    if found != wanted:
        raise NotDoneError(f"{what} is {str(found)[:300]}, and should be {str(wanted)[:300]}")
