"""The options of `settings` and `layout`."""

from __future__ import annotations

from pathlib import Path

from tallyport.cli.arguments.common import (
    PACK_HELP,
    Commands,
    add_command,
    add_group,
    add_json,
    add_repeated,
)


def add_partner_commands(commands: Commands) -> None:
    settings = add_command(commands, "settings", "configure:settings", "see or change thresholds")
    add_repeated(settings, "set", "NAME=VALUE", "empty for the default")
    layout = add_group(commands, "layout", "how a partner's tables are read")
    listing = add_command(layout, "list", "configure:list_layouts", "list every version")
    export = add_command(layout, "export", "configure:export_layout", "print one as JSON")
    export.add_argument("--number", type=int, help="default: the one changed last")
    export.add_argument("--version", type=int, help="default: its latest")
    export.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here instead")
    load = add_command(layout, "import", "configure:import_layout", "add one from a file")
    load.add_argument("file", type=Path, metavar="FILE")
    forget = add_command(layout, "forget", "configure:forget_layout", "stop using one")
    forget.add_argument("--number", type=int, required=True)
    for command in (settings, listing, export, load, forget):
        command.add_argument("--pack", required=True, help=PACK_HELP)
        command.add_argument("--partner", required=True, metavar="SLUG")
    for command in (settings, listing):
        add_json(command)
