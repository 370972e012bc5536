from __future__ import annotations

from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, field_validator, model_validator

from tallyport.adapters.connections import Settings


class PortalSettings(Settings):
    url: str = Field(
        title="Address of the list",
        description="The page that links to the files.",
        min_length=1,
        max_length=2000,
        json_schema_extra={"address": True},
    )
    link_pattern: str = Field(
        default="",
        title="Link pattern",
        description="Which links to fetch, such as *.pdf or */download/*, with spaces between "
        "several. If empty, links to documents, pictures, spreadsheets and ZIP archives.",
        max_length=500,
    )
    next_page: str = Field(
        default="",
        title="Link to the next page",
        description="Its words, or a pattern such as *page=*. If empty, the usual ones are found.",
        max_length=200,
    )
    login: Literal["none", "form", "basic"] = Field(
        default="none",
        title="Login",
        description="A form is filled in on a page. Basic is the browser's own password box.",
    )
    login_url: str = Field(
        default="",
        title="Address of the login form",
        description="Only if the list does not lead to the form by itself.",
        max_length=2000,
        json_schema_extra={"address": True},
    )
    username: str = Field(
        default="", title="User name", description="The one used to log in to the portal."
    )
    password: SecretStr = Field(
        default=SecretStr(""),
        title="Password",
        description="It is only ever sent to the site that the list is on.",
    )
    pause_seconds: float = Field(
        default=0.5,
        title="Seconds between downloads",
        description="Asking whether a file has changed takes a twentieth of this pause.",
        ge=0,
        le=60,
    )

    @field_validator("url", "login_url")
    @classmethod
    def _is_web_address(cls, url: str) -> str:
        if url and not _origin(url):
            raise ValueError(
                "The address is not a web address. It must start with http:// or https://."
            )
        if "@" in urlsplit(url).netloc:
            raise ValueError("Put the user name and password in their own fields.")
        return url

    @model_validator(mode="after")
    def _can_log_in(self) -> Self:
        has_password = bool(self.password.get_secret_value())
        if self.login == "none" and has_password:
            raise ValueError("A password is given. Choose how to log in: form or basic.")
        if self.login != "none" and not has_password:
            raise ValueError("A login needs a password.")
        if self.login_url and _origin(self.login_url) != _origin(self.url):
            raise ValueError("The login form must be on the same site as the list.")
        return self


def _origin(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        port = parts.port or usual_port
    except (ValueError, KeyError):
        return None
    return (parts.scheme, parts.hostname, port) if parts.hostname and url.isprintable() else None
