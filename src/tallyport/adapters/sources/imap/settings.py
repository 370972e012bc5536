from __future__ import annotations

import re
import ssl
from datetime import UTC, date, datetime, timedelta
from typing import Literal

from pydantic import Field, SecretStr, field_validator

from tallyport.adapters.connections import Settings
from tallyport.adapters.sources.server_fields import Host, Line, ascii_name

_LOOK_BACK = timedelta(days=30)
_MAILBOX = re.compile(r"[a-z0-9!#$&'+/=?^_`|~.-]*")


class ImapSettings(Settings):
    host: Host = Field(
        title="Server",
        description="The IMAP server, such as imap.example.com.",
        json_schema_extra={"address": True},
    )
    username: Line = Field(
        min_length=1, title="User name", description="Usually the mailbox's address."
    )
    password: SecretStr = Field(
        min_length=1,
        title="Password",
        description="An app password, if the account has two-step verification.",
    )
    senders: list[str] = Field(
        min_length=1,
        title="Senders",
        description="Addresses such as sales@example.com, or whole domains such as example.com.",
    )
    folder: Line = Field(
        "INBOX", min_length=1, title="Folder", description="Its subfolders are not read."
    )
    # A date, fixed when the source is saved, so that a long pause loses no mail.
    since: date = Field(
        default_factory=lambda: datetime.now(UTC).date() - _LOOK_BACK,
        title="Read mail from",
        description="A date, as YYYY-MM-DD. Left empty, it is set to 30 days ago.",
    )
    bodies: bool = Field(
        True,
        title="Read the text of messages",
        description="Turn it off to take only attachments and pictures.",
    )
    security: Literal["tls", "starttls"] = Field(
        "tls", title="Encryption", description="TLS from the start, or STARTTLS."
    )
    port: int | None = Field(
        None,
        ge=1,
        le=65535,
        title="Port",
        description="Left empty, it is 993 for TLS and 143 for STARTTLS.",
        json_schema_extra={"address": True},
    )
    ca_certificate: str = Field(
        "",
        title="Certificate authority",
        description="Only for a server with a private certificate: its authority, in PEM form.",
        json_schema_extra={"multiline": True},
    )

    @field_validator("senders")
    @classmethod
    def _as_compared(cls, senders: list[str]) -> list[str]:
        return list(dict.fromkeys(map(_sender, senders)))

    @field_validator("ca_certificate")
    @classmethod
    def _is_certificate(cls, given: str) -> str:
        if "PRIVATE KEY" in given:
            raise ValueError("This holds a private key. Paste only the certificate.")
        try:
            if given:
                ssl.create_default_context(cadata=given)
        except (ssl.SSLError, TypeError, ValueError):
            raise ValueError(
                "This is not a certificate in PEM form. Paste it with its BEGIN and END lines."
            ) from None
        return given


def _sender(given: str) -> str:
    mailbox, _, domain = given.lower().removeprefix("*").rpartition("@")
    name = ascii_name(domain)
    if not name or "." not in name.strip(".") or not _MAILBOX.fullmatch(mailbox):
        raise ValueError(f'"{given}" is not a mail address or a domain.')
    return f"{mailbox}@{name}".removeprefix("@").removesuffix(".")
