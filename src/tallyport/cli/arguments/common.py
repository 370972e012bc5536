"""What several commands have in the same form."""

from __future__ import annotations

from argparse import ArgumentParser, _ActionsContainer, _SubParsersAction
from pathlib import Path
from typing import TypeAlias

from tallyport.adapters.exports import FORMATS

Commands: TypeAlias = "_SubParsersAction[ArgumentParser]"
PACK_HELP = "the name of an installed pack, such as tours, or the path of a pack file"


def add_repeated(command: _ActionsContainer, name: str, form: str, purpose: str) -> None:
    command.add_argument(f"--{name}", action="append", default=[], metavar=form, help=purpose)


def add_where(command: ArgumentParser) -> None:
    add_repeated(command, "where", "NAME=VALUE", "only the rows with this in a field or column")


def add_output(command: ArgumentParser) -> None:
    command.add_argument("--format", choices=FORMATS, help="default: that of --output's extension")
    command.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here instead")


def add_command(commands: Commands, name: str, handler: str, purpose: str) -> ArgumentParser:
    command = commands.add_parser(name, help=purpose, description=purpose)
    command.set_defaults(handler=handler)
    return command


def add_group(commands: Commands, name: str, purpose: str) -> Commands:
    group = commands.add_parser(name, help=purpose, description=purpose)
    return group.add_subparsers(title="commands", metavar="COMMAND", required=True)


def add_json(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON on standard output")
