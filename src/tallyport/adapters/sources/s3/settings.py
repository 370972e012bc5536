from __future__ import annotations

import re
from typing import Self
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, field_validator, model_validator

from tallyport.adapters.connections import Settings
from tallyport.adapters.sources.server_fields import Line

_ENDPOINT = re.compile(r"https?://([\w.-]+|\[[0-9a-f:.]+\])(:\d+)?(/[\w./-]*)?", re.ASCII | re.I)


class S3Settings(Settings):
    bucket: str = Field(title="Bucket", description="Its name alone, without s3://.")
    prefix: Line = Field(
        "",
        title="Prefix",
        description="A folder in the bucket, such as partners/north. Left empty, all is read.",
    )
    region: str = Field("us-east-1", title="Region", description="Such as ap-southeast-1.")
    endpoint: str = Field(
        "",
        title="Endpoint",
        description="Only for a service other than Amazon's, such as https://s3.example.com.",
        json_schema_extra={"address": True},
    )
    access_key_id: SecretStr = Field(
        SecretStr(""),
        title="Access key ID",
        description="Leave both keys empty for a public bucket.",
    )
    secret_access_key: SecretStr = Field(
        SecretStr(""),
        title="Secret access key",
        description="The keys need only the rights to list the bucket and to read its files.",
    )

    @field_validator("bucket")
    @classmethod
    def _is_bucket(cls, given: str) -> str:
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{1,254}", given):
            raise ValueError("Give the bucket's name alone, such as north-files.")
        return given

    @field_validator("prefix")
    @classmethod
    def _as_folder(cls, given: str) -> str:
        """Otherwise partners/north would take in partners/northwest too."""
        return f"{folder}/" if (folder := given.strip("/")) else ""

    @field_validator("region")
    @classmethod
    def _is_region(cls, given: str) -> str:
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9-]{0,60}[A-Za-z0-9]", given):
            raise ValueError("Give the region's code, such as ap-southeast-1.")
        return given

    @field_validator("endpoint")
    @classmethod
    def _is_endpoint(cls, given: str) -> str:
        try:
            if not given or (_ENDPOINT.fullmatch(given) and urlsplit(given).port != 0):
                return given.rstrip("/")
        except ValueError:
            pass
        raise ValueError("Give an address such as https://s3.example.com, with no password in it.")

    @field_validator("access_key_id", "secret_access_key")
    @classmethod
    def _fits_a_header(cls, given: SecretStr) -> SecretStr:
        if not re.fullmatch(r"[ -~]*", given.get_secret_value()):
            raise ValueError("The key holds characters that no key has. Copy it again.")
        return given

    @model_validator(mode="after")
    def _has_both_keys(self) -> Self:
        if len(self.secrets()) == 1:
            raise ValueError("Give both keys, or neither for a public bucket.")
        return self
