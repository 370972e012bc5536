"""`doctor`: tries each part of the installation, and says what is wrong and what to do."""

from __future__ import annotations

import os
import shutil
import warnings
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection

from tallyport.adapters.gazetteer.index import GazetteerError, open_gazetteer
from tallyport.adapters.models.trials import NUMBER, Finding, trial_picture, try_models
from tallyport.adapters.pack_loader import find_pack, installed_packs, load_pack
from tallyport.adapters.readers.pool import ReaderFailedError, Readers
from tallyport.app.home import home_path
from tallyport.app.start import application
from tallyport.cli.terminal import out, plain, print_json, say
from tallyport.core.errors import UsageError
from tallyport.core.problems import RefusedError
from tallyport.documents.markdown import to_markdown

_STYLES = {"ok": "green", "note": "yellow", "wrong": "red"}
_GB = 1_000_000_000


def doctor(arguments: Namespace) -> int:
    findings = []
    for finding in chain(_installation(), _models()):
        findings.append(finding)
        if not arguments.json:
            state = plain(f"{finding.state:<7}", _STYLES[finding.state])
            out.print(state + plain(f"{finding.about}: {finding.message}"), soft_wrap=True)
    wrong = sum(finding.state == "wrong" for finding in findings)
    if arguments.json:
        print_json({"ok": not wrong, "checks": list(map(asdict, findings))})
    else:
        out.line()
        say(f"{wrong} to put right." if wrong else "Nothing is wrong.")
    return 1 if wrong else 0


def _installation() -> Iterator[Finding]:
    yield (home := _try("Data folder", _home))
    if home.state == "ok":
        yield _try("Storage", _storage)
    yield _try("Packs", _packs)
    yield _try("Reading", _reading)
    yield _try("Places", _places)


def _try(about: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(about, "ok", check())
    except (UsageError, RefusedError, ReaderFailedError, GazetteerError, OSError) as error:
        return Finding(about, "wrong", " ".join(str(error).split()))


def _models() -> Iterator[Finding]:
    """pydantic-ai knows which models are being retired, and says so only in a warning."""
    with warnings.catch_warnings(record=True) as caught:
        yield from try_models(os.environ)
    retiring = [one for one in caught if one.category.__name__ == "DeprecatedModelWarning"]
    for message in dict.fromkeys(str(one.message) for one in retiring):
        yield Finding("Models", "note", message)


def _home() -> str:
    with application():
        free = shutil.disk_usage(home_path()).free / _GB
        if free < 0.1:
            raise UsageError(f"The disk that holds {home_path()} is full. Make room on it.")
        return f"{home_path()}, with {free:.1f} GB free. {connection.display_name} is up to date."


def _storage() -> str:
    with application():
        from tallyport.app.monitoring.checks import run_checks
        from tallyport.app.store.storage import storage

        place = storage.address("originals")
        if not run_checks()["storage"]:
            raise UsageError(
                f"{place} cannot be read, or lacks the files that the database names. "
                "Check TALLYPORT_STORAGE_URL and the AWS_ variables. The log has the details."
            )
        return f"{place} can be read."


def _packs() -> str:
    return f"{', '.join(load_pack(find_pack(name)).name for name in installed_packs())}."


def _reading() -> str:
    with TemporaryDirectory(prefix="tallyport-") as scratch, Readers() as readers:
        path = Path(scratch, "trial.jpg")
        path.write_bytes(trial_picture())
        if NUMBER not in to_markdown(readers.read(path)):
            raise ReaderFailedError("A picture of a number was misread. Install Tallyport again.")
    return "A picture of a number was read."


def _places() -> str:
    open_gazetteer()
    return "The index of places is ready."
