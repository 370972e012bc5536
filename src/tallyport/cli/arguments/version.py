"""`--version`, which is looked up only when it is asked for."""

from __future__ import annotations

from argparse import Action, ArgumentParser
from typing import Any


class PrintVersion(Action):
    def __call__(self, parser: ArgumentParser, *given: Any, **named: Any) -> None:
        import json
        from importlib.metadata import distribution

        installed = distribution("tallyport")
        origin = json.loads(installed.read_text("direct_url.json") or "{}")
        commit = origin.get("vcs_info", {}).get("commit_id")
        print(f"tallyport {installed.version}" + (f", commit {commit}" if commit else ""))
        parser.exit()
