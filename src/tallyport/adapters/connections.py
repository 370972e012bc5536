"""What sources and destinations share: their settings, and how they fail."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from pydantic import BaseModel, ConfigDict, SecretStr

from tallyport.core.errors import UsageError


class RemoteError(Exception):
    """Its message is shown to people: the place, the cause and the way out, and no credential."""

    def __init__(self, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        """Seconds, if the other side asked for a pause."""


class Settings(BaseModel):
    """Forms and command options are made from the fields. A credential is a `SecretStr`.

    A field may say `json_schema_extra={"multiline": True}`. One that names where credentials
    are sent says `{"address": True}`, so that they are asked for again when it changes.
    """

    model_config = ConfigDict(
        extra="forbid", frozen=True, hide_input_in_errors=True, str_strip_whitespace=True
    )

    @classmethod
    def secret_names(cls) -> list[str]:
        return [name for name, field in cls.model_fields.items() if field.annotation is SecretStr]

    def secrets(self) -> dict[str, str]:
        given = {name: getattr(self, name).get_secret_value() for name in self.secret_names()}
        return {name: value for name, value in given.items() if value}

    def shown(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude=set(self.secret_names()))


@dataclass(frozen=True, slots=True)
class Kinds:
    """Each kind is a package with a light `settings` module and a `client` module."""

    package: str
    extras: Mapping[str, str | None]
    """For each kind, the extra that installs its libraries."""

    def settings(self, kind: str) -> type[Settings]:
        if kind not in self.extras:
            raise UsageError(f'There is no kind "{kind}". Choose from: {", ".join(self.extras)}.')
        module = import_module(f"{self.package}.{kind}.settings")
        found: type[Settings] = getattr(module, f"{kind.capitalize()}Settings")
        return found

    def connect(self, kind: str, settings: Settings, *, allowed_hosts: frozenset[str]) -> Any:
        """A context manager that gives the client."""
        try:
            client = import_module(f"{self.package}.{kind}.client")
        except ModuleNotFoundError as error:
            if not (extra := self.extras[kind]):
                raise
            raise RemoteError(
                f'This needs a library that is not installed. Install the extra "{extra}".'
            ) from error
        return client.connect(settings, allowed_hosts=allowed_hosts)
