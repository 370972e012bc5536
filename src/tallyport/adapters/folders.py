"""Walking a folder of partners' files, and staying out of the data folder."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_data_path

from tallyport.adapters.litter import is_passed_over


def home_path() -> Path:
    chosen = os.environ.get("TALLYPORT_HOME")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("tallyport")


def walk(folder: Path, *, follow_links: bool) -> Iterator[Path]:
    """Its files by name, and any link that is broken or not followed. It may raise `OSError`."""

    def refuse(error: OSError) -> None:
        raise error

    home, seen = home_path().resolve(), set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=follow_links):
        real = Path(parent).resolve()
        if real == home or real in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not is_passed_over(name))
        for path in (Path(parent, name) for name in sorted(names) if not is_passed_over(name)):
            # Pipes and sockets are no files, but a broken link should be reported.
            if path.is_file() or not path.exists():
                yield path
        if not follow_links:
            yield from filter(Path.is_symlink, (Path(parent, name) for name in folders))
