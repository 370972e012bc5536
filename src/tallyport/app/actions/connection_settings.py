"""Laying what a person typed over a connection's settings. No message here holds a value."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from tallyport.adapters.connection_fields import SettingField, fields_of
from tallyport.adapters.connections import Kinds, RemoteError, Settings
from tallyport.adapters.destinations import DESTINATIONS
from tallyport.adapters.sources import SOURCES
from tallyport.app.store.credentials import unseal
from tallyport.app.store.models import Connection, Source
from tallyport.core.errors import UsageError
from tallyport.core.printable import printable

Given = Mapping[str, Any]
"""A setting that is left out stays, and so does a blank credential. None takes either away."""

LONGEST = 20_000
# A password may hold a slash, so a colon before the @ counts too, unless a port follows it.
_LOGIN = re.compile(r"\w+://[^/?#@]*@|(\w+://)?[^/:@\[]*:(?!//|\d+[/?#])[^@]*@")


class SettingsError(UsageError):
    def __init__(self, mistakes: Mapping[str, str]) -> None:
        self.mistakes = mistakes
        """By field; under "" what is wrong with them together."""
        lines = (f"{name}: {text}" if name else text for name, text in mistakes.items())
        super().__init__("\n".join(lines))


def kinds_of(connection: Connection) -> Kinds:
    return SOURCES if isinstance(connection, Source) else DESTINATIONS


def fields_for(connection: Connection) -> dict[str, SettingField]:
    return fields_of(kinds_of(connection).settings(connection.kind))


def stored_secrets(connection: Connection) -> dict[str, str] | None:
    """None if the key that sealed them is lost."""
    try:
        return unseal(connection.credentials)
    except RemoteError:
        return None


def holds_login(field: SettingField, value: object) -> bool:
    text = str(value).strip()
    is_address = field.is_address or "://" in text.partition("@")[0]
    return is_address and not field.is_secret and bool(_LOGIN.match(text))


def checked_settings(connection: Connection, given: Given) -> Settings:
    fields = fields_for(connection)
    if mistakes := dict(_unusable(given, fields)):
        raise SettingsError(mistakes)
    secrets, said = stored_secrets(connection), _said(given, fields)
    values = (connection.settings or {}) | (secrets or {}) | said
    if secrets is None and not any(fields[name].is_secret for name in said):
        lost = _("The key to the stored credentials is lost. Enter them again.")
        raise SettingsError({"": lost})
    try:
        settings = (
            kinds_of(connection)
            .settings(connection.kind)
            .model_validate({name: value for name, value in values.items() if value is not None})
        )
    except ValidationError as error:
        raise SettingsError(dict(_mistakes(error))) from None
    if has_moved(connection, settings) and (kept := [n for n in secrets or () if n not in said]):
        again = _("The address has changed, so enter this again.")
        raise SettingsError(dict.fromkeys(kept, again))
    return settings


def changed_fields(connection: Connection, settings: Settings) -> list[SettingField]:
    fields, before = fields_for(connection), connection.settings or {}
    return [
        fields[name]
        for name, value in settings.shown().items()
        if value != before.get(name, fields[name].default)
    ]


def has_moved(connection: Connection, settings: Settings) -> bool:
    return any(field.is_address for field in changed_fields(connection, settings))


def _said(given: Given, fields: Mapping[str, SettingField]) -> dict[str, Any]:
    """A blank setting goes back to its default."""
    blank = {name for name, value in given.items() if isinstance(value, str) and not value.strip()}
    return {
        name: None if name in blank else value
        for name, value in given.items()
        if not (name in blank and fields[name].is_secret)
    }


def _unusable(given: Given, fields: Mapping[str, SettingField]) -> Iterator[tuple[str, str]]:
    for name, value in given.items():
        text = "\n".join(value) if isinstance(value, list) else str(value)
        if name not in fields:
            known = {"names": ", ".join(fields)}
            yield name, _("There is no such setting. Choose from: %(names)s.") % known
        elif len(text) > LONGEST or printable(text) != text:
            yield name, _("This is too long, or holds characters that are not text.")
        elif holds_login(fields[name], value):
            way_out = _(
                "Leave the user name and password out of the address, and give them in "
                "their own fields, where the password is kept secret."
            )
            yield name, way_out


def _mistakes(error: ValidationError) -> Iterator[tuple[str, str]]:
    for found in error.errors(include_input=False):
        name, facts = str(found["loc"][0]) if found["loc"] else "", found.get("ctx", {})
        match found["type"]:
            case "value_error":
                yield name, str(facts["error"])
            case "missing":
                yield name, _("This field is required.")
            case "string_too_long":
                yield name, _("This can have at most %(max_length)s characters.") % facts
            case "string_pattern_mismatch":
                yield name, _("This is not written in the form that is needed.")
            case other if other.startswith("date_"):
                yield name, _("This is not a date. Write it as year-month-day.")
            case _other:
                yield name, f"{found['msg']}."
