from __future__ import annotations

import json
import re
from typing import Self
from urllib.parse import parse_qs, urlsplit

from pydantic import Field, SecretStr, field_validator, model_validator

from tallyport.adapters.connections import Settings

_ID = re.compile(r"[A-Za-z0-9_-]{10,200}")
_KEY_FIELDS = ("client_email", "private_key")


class DriveSettings(Settings):
    folder: str = Field(
        title="Drive folder",
        description="Paste the folder's link, or its id. Subfolders are included.",
        min_length=1,
        max_length=2000,
    )
    service_account_key: SecretStr = Field(
        default=SecretStr(""),
        title="Service account key",
        description="The whole JSON key file. Share the folder with the account's email address.",
        json_schema_extra={"multiline": True},
    )
    api_key: SecretStr = Field(
        default=SecretStr(""),
        title="API key",
        description="Instead of a service account, for a folder open to anyone with the link.",
    )

    def folder_id(self) -> str:
        return _folder_id(self.folder)

    def resource_key(self) -> str:
        """The links of older shared folders carry one, without which they cannot be opened."""
        key = _parameter(self.folder, "resourcekey")
        return key if _ID.fullmatch(key) else ""

    def account(self) -> dict[str, str]:
        """Who the account is, and nothing else: a key file also says where to send requests."""
        key = json.loads(self.service_account_key.get_secret_value())
        return {name: key[name] for name in _KEY_FIELDS}

    @field_validator("folder")
    @classmethod
    def _names_a_folder(cls, folder: str) -> str:
        if not _ID.fullmatch(_folder_id(folder)):
            raise ValueError("This is not the link of a Drive folder. Copy it from Drive again.")
        return folder

    @field_validator("service_account_key")
    @classmethod
    def _is_a_key_file(cls, key: SecretStr) -> SecretStr:
        if key.get_secret_value() and not _is_key_file(key.get_secret_value()):
            raise ValueError("This is not a service account key. Paste the whole JSON file.")
        return key

    @field_validator("api_key")
    @classmethod
    def _is_one_word(cls, key: SecretStr) -> SecretStr:
        if not re.fullmatch(r"[\w-]*", key.get_secret_value(), re.ASCII):
            raise ValueError("This is not an API key. Copy it from Google Cloud again.")
        return key

    @model_validator(mode="after")
    def _has_a_key(self) -> Self:
        if not self.secrets():
            raise ValueError("Give a service account key, or an API key for a public folder.")
        return self


def _folder_id(folder: str) -> str:
    if "/" not in folder:
        return folder
    in_path = re.search(r"/folders/([^/?#]+)", folder)
    return in_path[1] if in_path else _parameter(folder, "id")


def _parameter(link: str, name: str) -> str:
    try:
        return parse_qs(urlsplit(link).query).get(name, [""])[0]
    except ValueError:
        return ""


def _is_key_file(text: str) -> bool:
    try:
        key = json.loads(text)
    except (ValueError, RecursionError):
        return False
    return isinstance(key, dict) and all(isinstance(key.get(name), str) for name in _KEY_FIELDS)
