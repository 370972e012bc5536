"""The data folder."""

from __future__ import annotations

import os
from pathlib import Path

from tallyport.adapters.folders import home_path as home_path
from tallyport.core.errors import UsageError

DATABASE_FILE = "tallyport.sqlite3"
PRIVATE_FOLDER = 0o700
PRIVATE_FILE = 0o600


def private_file(name: str) -> Path:
    """A file in the home, created if need be so that only its owner can read it."""
    path = home_path() / name
    # Never touch one that exists: closing any handle drops the process's SQLite locks on it.
    if not path.exists():
        path.touch(PRIVATE_FILE)
    return path


def credentials_key() -> bytes:
    """Empty while none has been given or made."""
    path, given = home_path() / "credentials.key", os.environ.get("TALLYPORT_CREDENTIALS_KEY", "")
    return os.fsencode(given.strip()) or (path.read_bytes().strip() if path.exists() else b"")


def create_home() -> None:
    home = home_path()
    try:
        home.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        # A folder that already holds something keeps the permissions its owner gave it.
        if not any(home.iterdir()):
            home.chmod(PRIVATE_FOLDER)
        private_file("start.lock").open("ab").close()
    except OSError as error:
        raise UsageError(
            f"The data folder {home} cannot be used: {error.strerror}. "
            "Set TALLYPORT_HOME to a folder that you can write to."
        ) from error
