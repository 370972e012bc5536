"""A pack's thresholds, which each partner may have its own values for."""

from __future__ import annotations

import re
from collections.abc import Mapping
from decimal import Decimal

from pydantic import BaseModel, ConfigDict, model_validator

from tallyport.core.errors import UsageError

_NUMBER = r"[0-9]{1,9}(\.[0-9]{1,12})?"


class Setting(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    default: str
    description: str = ""
    pattern: str = _NUMBER
    """What a value must look like."""

    @model_validator(mode="after")
    def _default_fits(self) -> Setting:
        try:
            if not re.fullmatch(self.pattern, self.default):
                raise ValueError(
                    "the default does not fit the pattern, which is a number unless given"
                )
        except re.error as error:
            raise ValueError(f"the pattern is no regular expression: {error}") from error
        return self


class Settings(dict[str, str]):
    def number(self, name: str) -> Decimal:
        return Decimal(self[name])


def settings_from(known: Mapping[str, Setting], own: Mapping[str, str]) -> Settings:
    return Settings({name: own.get(name, setting.default) for name, setting in known.items()})


def check_setting(name: str, value: str, *, known: Mapping[str, Setting]) -> None:
    if name not in known:
        listed = f"The settings are: {', '.join(known)}." if known else "The pack has none."
        raise UsageError(f'There is no setting "{name}". {listed}')
    if not re.fullmatch(known[name].pattern, value):
        setting = known[name]
        example = f" The default is {setting.default}." if setting.default else ""
        raise UsageError(f'{name} cannot be "{value}". {setting.description}{example}')
