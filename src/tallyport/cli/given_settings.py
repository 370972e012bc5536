"""`--set` and `--secret`. What may be a credential is never printed, even in a complaint."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Mapping
from getpass import getpass
from pathlib import Path
from typing import Any

from tallyport.adapters.connection_fields import SettingField
from tallyport.app.actions.connection_settings import LONGEST
from tallyport.cli.options import pairs
from tallyport.core.errors import UsageError

_NOT_HERE = (
    "A credential is not taken from the command line, where other programs and the shell's "
    "history see it. Use --secret {0} to be asked, --secret {0}=env:NAME or --secret {0}=file:PATH."
)


def given_settings(arguments: Namespace, fields: Mapping[str, SettingField]) -> dict[str, Any]:
    if not all(item.find("=") > 0 for item in arguments.set):
        raise UsageError("Each --set takes FIELD=VALUE.")
    given: dict[str, Any] = {}
    for name, text in pairs(arguments.set, form="--set FIELD=VALUE").items():
        field = fields.get(name)
        if field and field.is_secret and text:
            raise UsageError(_NOT_HERE.format(name))
        given[name] = (field.parsed(text) if field else text) or None
    secrets = [name for name, field in fields.items() if field.is_secret]
    for item in arguments.secret:
        name, _, place = item.partition("=")
        if name not in secrets:
            known = f"one of: {', '.join(secrets)}" if secrets else "a credential, and it has none"
            raise UsageError(f"For this kind, --secret names {known}.")
        given[name] = _read(fields[name], place).replace("\r\n", "\n").removesuffix("\n")
        if not given[name].strip():
            raise UsageError(f"The {name} that was given is empty.")
    return given


def _read(field: SettingField, place: str) -> str:
    way, _, where = place.partition(":")
    if not place:
        return _ask(field)
    if way == "env" and where:
        if where not in os.environ:
            raise UsageError(f"The environment variable named for {field.name} is not set.")
        return os.environ[where]
    if way == "file" and where:
        try:
            with Path(where).expanduser().open(encoding="utf-8-sig") as stream:
                return stream.read(LONGEST + 2)
        except (OSError, UnicodeDecodeError) as error:
            cause = getattr(error, "strerror", "it is not text")
            raise UsageError(f"The file named for {field.name} cannot be read: {cause}.") from None
    raise UsageError(_NOT_HERE.format(field.name))


def _ask(field: SettingField) -> str:
    if not sys.stdin.isatty():
        return (sys.stdin.read if field.is_multiline else sys.stdin.readline)(LONGEST + 2)
    if field.is_multiline:
        # A prompt would take the first line, and leave the others to the shell.
        raise UsageError(f"This has several lines. Use --secret {field.name}=file:PATH.")
    try:
        return getpass(f"{field.title}: ")
    except EOFError:
        return ""
