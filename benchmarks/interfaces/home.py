"""A data folder, and programs run on it."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tallyport.adapters.models.settings import VARIABLES

TALLYPORT = Path(sysconfig.get_path("scripts"), "tallyport")


class NotDoneError(Exception):
    """The work failed or its result is wrong, so its time means nothing."""


@dataclass(frozen=True, slots=True)
class Partner:
    id: int
    slug: str
    country: str


class Home:
    def __init__(self, path: Path) -> None:
        self.path = path
        # Nothing of the user's own installation, database, bucket or models, may be touched.
        own = (*VARIABLES, "TALLYPORT_", "DATABASE_URL", "DJANGO_")
        for name in [name for name in os.environ if name.startswith(own)]:
            del os.environ[name]
        self.environment = os.environ | {"TALLYPORT_HOME": str(path)}
        self._partners: dict[str, list[Partner]] = {}

    def tallyport(self, *arguments: object) -> str:
        return self._run(TALLYPORT, *arguments)

    def json(self, *arguments: object) -> Any:
        return json.loads(self.tallyport(*arguments, "--json"))

    def python(self, *arguments: object) -> Any:
        return json.loads(self._run(sys.executable, *arguments))

    def prepare(self, *arguments: object) -> Any:
        return self.python("-m", "benchmarks.interfaces.preparing", *arguments)

    def new_partner(self, country: str) -> Partner:
        if not self._partners.get(country):
            self._partners[country] = [Partner(*one) for one in self.prepare("partners", country)]
        return self._partners[country].pop()

    def _run(self, *command: object) -> str:
        words = list(map(str, command))
        done = subprocess.run(words, env=self.environment, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise NotDoneError(f"{' '.join(words[:3])[:200]} failed: {done.stderr[-600:]}")
        return done.stdout
