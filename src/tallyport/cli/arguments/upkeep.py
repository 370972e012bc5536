"""The commands that look after what is stored."""

from __future__ import annotations

from tallyport.cli.arguments.common import Commands, add_command, add_json


def add_upkeep_commands(commands: Commands) -> None:
    purpose = "check that nothing stored is missing, altered or unaccounted for"
    verify = add_command(commands, "verify", "verify:verify", purpose)
    verify.add_argument(
        "--remove-orphans", action="store_true", help="first remove what nothing uses"
    )
    add_json(verify)
