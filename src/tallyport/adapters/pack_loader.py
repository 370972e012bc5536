"""Finding a pack by its name or by the path of its file."""

from __future__ import annotations

import inspect
import sys
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

from tallyport.adapters.pack_files.references import misfits
from tallyport.core.errors import UsageError
from tallyport.core.pack import Pack
from tallyport.core.schema import Schema

ENTRY_POINTS = "tallyport.packs"


@dataclass(frozen=True, slots=True)
class PackSource:
    """All that another process needs to load the same pack."""

    name: str
    text: str = ""
    """A user's pack file; empty for an installed pack, which brings its own."""


@cache
def _installed_names(import_path: tuple[str, ...]) -> list[str]:
    return sorted(entry_points(group=ENTRY_POINTS).names)


def installed_packs() -> list[str]:
    return _installed_names(tuple(sys.path))


def find_pack(reference: str | Path) -> PackSource:
    installed = installed_packs()
    if isinstance(reference, str) and reference in installed:
        return PackSource(reference)
    path = Path(reference)
    if path.suffix != ".toml" and not path.is_file():
        raise UsageError(
            f'There is no pack "{reference}". '
            f"Give one of {', '.join(sorted(installed))}, or the path of a pack file."
        )
    text = read_pack_file(path)
    return PackSource(_parse(text, origin=str(path)).name, text)


@cache
def load_pack(source: PackSource) -> Pack:
    """A pack file that bears an installed pack's name takes that pack's Python."""
    kind = _installed_class(source.name)
    if source.text:
        return (kind or Pack)(_parse(source.text, origin=source.name))
    if kind is None:
        raise UsageError(f'The pack "{source.name}" is not installed.')
    path = Path(inspect.getfile(kind)).with_name("pack.toml")
    schema = _parse(read_pack_file(path), origin=str(path))
    if schema.name != source.name:
        raise UsageError(f'{path}: name must be "{source.name}", as in its entry point.')
    return kind(schema)


def _installed_class(name: str) -> type[Pack] | None:
    for entry in entry_points(group=ENTRY_POINTS, name=name):
        try:
            kind = entry.load()
        except (ImportError, AttributeError) as error:
            raise UsageError(f'The pack "{name}" cannot be loaded: {error}') from error
        if not (isinstance(kind, type) and issubclass(kind, Pack)):
            raise UsageError(f'The pack "{name}" names {entry.value}, which is no Pack subclass.')
        return kind
    return None


def read_pack_file(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise UsageError(f"The pack file {path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise UsageError(f"The pack file {path} is not UTF-8 text.") from error


def _parse(text: str, *, origin: str) -> Schema:
    with suppress(ValueError, RecursionError):
        schema = Schema.model_validate(tomllib.loads(text))
        if not any(misfits(schema)):
            return schema
    # On demand: every command loads packs, and few of them are wrong.
    from tallyport.adapters.pack_files.mistakes import mistakes_in

    lines = [f"{origin} is not a valid pack file:", *map(str, mistakes_in(text))]
    raise UsageError("\n  ".join(lines))
