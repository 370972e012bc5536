"""A kind's settings as plain facts, from which forms and command options are made."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Any

from tallyport.adapters.connections import Settings


@dataclass(frozen=True, slots=True)
class SettingField:
    name: str
    title: str
    description: str
    type: str
    """As in JSON Schema: string, integer, number, boolean, or array (of strings)."""
    is_required: bool
    is_secret: bool
    is_address: bool
    is_multiline: bool
    default: Any
    choices: tuple[str, ...]
    minimum: float | None
    maximum: float | None

    def parsed(self, text: str) -> str | list[str]:
        """A list is typed with commas or spaces between its items."""
        return text.replace(",", " ").split() if self.type == "array" else text


@cache
def fields_of(settings: type[Settings]) -> dict[str, SettingField]:
    schema, found = settings.model_json_schema(), {}
    for name, own in schema["properties"].items():
        # An optional value's type comes first among its alternatives, and an enum's stands apart.
        facts = own.get("anyOf", [own])[0]
        facts = schema.get("$defs", {}).get(facts.get("$ref", "").rpartition("/")[2], facts) | own
        is_secret = name in settings.secret_names()
        found[name] = SettingField(
            name=name,
            title=facts.get("title", name),
            description=facts.get("description", ""),
            type=facts.get("type", "string"),
            is_required=name in schema.get("required", ()),
            is_secret=is_secret,
            is_address=bool(facts.get("address")),
            is_multiline=bool(facts.get("multiline")),
            default=None if is_secret else facts.get("default"),
            choices=tuple(facts.get("enum", ())),
            minimum=facts.get("minimum"),
            maximum=facts.get("maximum"),
        )
    return found
