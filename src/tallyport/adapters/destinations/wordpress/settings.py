from __future__ import annotations

import re
from typing import Literal

from pydantic import Field, SecretStr, field_validator

from tallyport.adapters.connections import Settings
from tallyport.adapters.destinations.addresses import parse_address
from tallyport.core.errors import UsageError

_INSIDE_THE_SITE = re.compile(r"/(wp-admin|wp-json|wp-login\.php|index\.php)(/.*)?$")


class WordpressSettings(Settings):
    url: str = Field(
        title="Site address",
        description="The site's home page, such as https://www.example.com.",
        max_length=500,
        json_schema_extra={"address": True},
    )
    username: str = Field(
        title="User name",
        description="A WordPress user with the role Editor.",
        min_length=1,
        max_length=100,
    )
    password: SecretStr = Field(
        title="Application password",
        description="Make one in WordPress, under Users, Profile. It is not the sign-in password.",
        min_length=1,
        max_length=200,
    )
    post_type: str = Field(
        "post",
        title="Post type",
        description="Leave it as post, unless your theme has a type of its own.",
        pattern=r"^[a-z0-9_-]{1,20}$",
    )
    status: Literal["publish", "draft", "pending", "private"] = Field(
        "publish",
        title="Status of posts",
        description="With draft or pending, someone publishes each post in WordPress.",
    )

    @field_validator("url")
    @classmethod
    def _home_page(cls, text: str) -> str:
        parts = parse_address(text)
        return f"{parts.scheme}://{parts.netloc}{_INSIDE_THE_SITE.sub('', parts.path).rstrip('/')}"

    @field_validator("username")
    @classmethod
    def _fits_basic_auth(cls, text: str) -> str:
        if ":" in text:
            raise UsageError("A WordPress user name has no colon.")
        return text
