"""The commands that look after what is stored."""

from __future__ import annotations

from pathlib import Path

from tallyport.cli.arguments.common import Commands, add_command, add_json


def add_upkeep_commands(commands: Commands) -> None:
    purpose = "check that nothing stored is missing, altered or unaccounted for"
    verify = add_command(commands, "verify", "verify:verify", purpose)
    verify.add_argument(
        "--remove-orphans", action="store_true", help="first remove what nothing uses"
    )
    add_json(verify)

    for name, purpose in (
        ("backup", "write everything to one file, while the work goes on"),
        ("restore", "put a backup into an empty installation"),
    ):
        command = add_command(commands, name, f"backups:{name}", purpose)
        command.add_argument("file", type=Path, metavar="FILE")
        add_json(command)

    erase = add_command(commands, "erase", "erasing:erase", "remove a partner and all it sent")
    erase.set_defaults(needs_web=True)
    erase.add_argument("partner", metavar="SLUG")
    erase.add_argument("--confirm", metavar="SLUG", help="instead of typing it when asked")
    erase.add_argument(
        "--abandon-copies", action="store_true", help="even if a destination still has its listings"
    )

    purpose = "show or set how long what is out of use is kept"
    retention = add_command(commands, "retention", "erasing:retention", purpose)
    retention.add_argument("period", nargs="?", metavar="DAYS", help='or "off"')
    retention.add_argument("--apply", action="store_true", help="now, and not only each day")
    add_json(retention)
