from __future__ import annotations

import re
from typing import Self

from pydantic import Field, SecretStr, field_validator, model_validator

from tallyport.adapters.connections import Settings
from tallyport.adapters.sources.server_fields import Host, Line

_FINGERPRINT = re.compile(r"(?:^|SHA256:)([A-Za-z0-9+/]{43})(?![A-Za-z0-9+/])")


class SftpSettings(Settings):
    host: Host = Field(
        title="Server",
        description="The SFTP server, such as files.example.com.",
        json_schema_extra={"address": True},
    )
    port: int = Field(
        22,
        ge=1,
        le=65535,
        title="Port",
        description="Usually 22.",
        json_schema_extra={"address": True},
    )
    username: Line = Field(
        min_length=1, title="User name", description="The account on the server."
    )
    password: SecretStr = Field(
        SecretStr(""), title="Password", description="Leave it empty if a private key is enough."
    )
    private_key: SecretStr = Field(
        SecretStr(""),
        title="Private key",
        description="The whole key file, in OpenSSH or PEM form.",
        json_schema_extra={"multiline": True},
    )
    passphrase: SecretStr = Field(
        SecretStr(""), title="Passphrase", description="Only if the private key has one."
    )
    fingerprint: str = Field(
        "",
        title="Server fingerprint",
        description="It starts with SHA256. Leave it empty and test the connection to see it.",
    )
    folder: Line = Field(
        "", title="Folder", description="Left empty, it is the folder that the account starts in."
    )
    subfolders: bool = Field(
        True, title="Read subfolders", description="Turn it off to read only the folder itself."
    )

    @field_validator("fingerprint")
    @classmethod
    def _as_openssh_prints_it(cls, given: str) -> str:
        found = _FINGERPRINT.search(given)
        if given and not found:
            raise ValueError(
                "This is not a SHA256 fingerprint. "
                "Leave it empty and test the connection to see it."
            )
        return f"SHA256:{found[1]}" if found else ""

    @model_validator(mode="after")
    def _has_a_credential(self) -> Self:
        if not (self.password or self.private_key):
            raise ValueError("Give a password or a private key.")
        return self
