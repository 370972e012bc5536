"""Sources and destinations, for a person at a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from tallyport.adapters.connection_fields import SettingField
from tallyport.cli.terminal import counted, print_table, say, to_the_minute
from tallyport.core.plain import Json
from tallyport.core.printable import is_empty, show_value

if TYPE_CHECKING:
    from tallyport.app.actions.trials import Trial

_TITLES = {"worked_at": "Last success (UTC)", "due_at": "Next try (UTC)"}
_LISTED = ("id", "partner", "name", "kind", "state", "listed", "worked_at")


def print_kind(name: str, fields: Iterable[SettingField]) -> None:
    say(name, "bold")
    print_table(
        ["Option", "Default", "Meaning"],
        (
            [
                f"--secret {field.name}" if field.is_secret else f"--set {field.name}",
                "(required)" if field.is_required else _cell("default", field.default),
                _meaning(field),
            ]
            for field in fields
        ),
    )


def print_statuses(rows: Sequence[Json]) -> None:
    keys = [key for key in _LISTED if key in rows[0]]
    print_table(map(_title, keys), ([_cell(key, row[key]) for key in keys] for row in rows))
    for row in rows:
        if row["problem"]:
            say(f"{row['id']}: {row['problem']}", "red")


def print_connection(facts: Json) -> None:
    for key, value in facts.items():
        if key not in ("settings", "credentials") and not is_empty(value):
            say(f"{_title(key)}: {_cell(key, value)}")
    say("")
    settings = facts["settings"] | dict.fromkeys(facts["credentials"] or (), "(stored)")
    print_table(["Setting", "Value"], ([key, show_value(v)] for key, v in settings.items()))
    if facts["credentials"] is None:
        say("The key to the stored credentials is lost. Enter them again, with --secret.", "red")
    if facts.get("missing"):
        say(f"If the missing files are really gone: tallyport source accept {facts['id']}")


def print_trial(trial: Trial) -> None:
    if not trial.works:
        say(trial.message, "red")
    elif trial.files is None:
        say(f"It works. {trial.message}", "green")
    else:
        say(f"It works, and lists {counted(trial.files, 'file')}.", "green")
    for name in trial.names:
        say(f"  {name}")
    if trial.host_to_allow:
        say(f"To allow it: tallyport hosts allow {trial.host_to_allow}")


def _meaning(field: SettingField) -> str:
    choices = f"One of: {', '.join(field.choices)}." if field.choices else ""
    commas = "Separate several with commas." if field.type == "array" else ""
    return " ".join(filter(None, [f"{field.title}.", field.description, choices, commas]))


def _title(key: str) -> str:
    return _TITLES.get(key, key.capitalize())


def _cell(key: str, value: object) -> str:
    if is_empty(value):
        return ""
    if key in _TITLES:
        return to_the_minute(str(value))
    return show_value(value).replace("_", " ") if key == "state" else show_value(value)
