from __future__ import annotations

import base64

from pydantic import Field, SecretStr, field_validator

from tallyport.adapters.connections import Settings
from tallyport.adapters.destinations.addresses import parse_address
from tallyport.core.errors import UsageError

_PREFIX = "whsec_"


class WebhookSettings(Settings):
    url: str = Field(
        title="Receiver's address",
        description="Each event is posted here as JSON.",
        max_length=2000,
        json_schema_extra={"address": True},
    )
    secret: SecretStr = Field(
        title="Signing secret",
        description="whsec_ and then 24 to 64 random bytes in base64. The receiver needs it too.",
    )

    @field_validator("url")
    @classmethod
    def _whole(cls, text: str) -> str:
        parse_address(text)
        return text

    @field_validator("secret")
    @classmethod
    def _strong(cls, secret: SecretStr) -> SecretStr:
        if not 24 <= len(signing_key(secret)) <= 64:
            raise UsageError(
                "A signing secret is whsec_ and then 24 to 64 random bytes in base64. "
                "To make the bytes, run: openssl rand -base64 32"
            )
        return secret


def signing_key(secret: SecretStr) -> bytes:
    """Empty if the secret is not in the standard's form."""
    text = secret.get_secret_value().strip()
    encoded = text.removeprefix(_PREFIX).rstrip("=")
    try:
        key = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
    except ValueError:
        return b""
    return key if text.startswith(_PREFIX) else b""
