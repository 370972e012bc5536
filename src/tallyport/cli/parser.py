"""The list of commands. It imports nothing heavy, so that --help is instant."""

from __future__ import annotations

from argparse import ArgumentParser
from pathlib import Path

from tallyport.app.management.arguments import STAGES, add_stage_arguments
from tallyport.cli.arguments.common import (
    PACK_HELP,
    Commands,
    add_command,
    add_json,
)
from tallyport.cli.arguments.connections import add_connection_commands
from tallyport.cli.arguments.evals import add_eval_commands
from tallyport.cli.arguments.models import add_model_commands
from tallyport.cli.arguments.night import add_night_commands
from tallyport.cli.arguments.packs import add_pack_commands
from tallyport.cli.arguments.partners import add_partner_commands
from tallyport.cli.arguments.places import add_place_commands
from tallyport.cli.arguments.results import add_changes, add_export, add_indicators
from tallyport.cli.arguments.review import add_review
from tallyport.cli.arguments.upkeep import add_upkeep_commands
from tallyport.cli.arguments.version import PrintVersion


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="tallyport",
        description="Turns partners' files into checked, traceable records.",
        epilog="Data is kept in TALLYPORT_HOME. Exit status: 0 done (held for review counts), "
        "1 a file failed or something was refused, 2 a wrong call.",
    )
    parser.set_defaults(needs_home=True, needs_web=False)
    parser.add_argument("--version", action=PrintVersion, nargs=0, help="print the release")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    _add_run(commands)
    add_export(commands)
    add_changes(commands)
    add_review(commands)
    add_indicators(commands)
    add_pack_commands(commands)
    add_partner_commands(commands)
    add_connection_commands(commands)
    add_night_commands(commands)
    add_eval_commands(commands)
    add_model_commands(commands)
    add_upkeep_commands(commands)

    table = add_command(commands, "table", "table:table", "print the main table found in a file")
    table.set_defaults(needs_home=False)
    table.add_argument("file", type=Path, metavar="FILE")
    table.add_argument("--sheet", metavar="NAME", help="default: the first with a large table")
    add_json(table)

    explain = add_command(commands, "explain", "explain:explain", "tell the whole story of an id")
    explain.add_argument(
        "id", metavar="ID", help="a file, record, version, dataset, edition or delivery"
    )
    add_json(explain)

    reading = add_command(commands, "reading", "reading:reading", "print a file's text as Markdown")
    reading.add_argument("id", metavar="ID", help="a file or a record")

    retry = add_command(commands, "retry", "run:retry", "send failed files down the line again")
    retry.add_argument("ids", nargs="*", metavar="ID", help="default: every failed file")
    add_json(retry)

    for name, purpose in STAGES.items():
        stage = add_command(commands, name, "stage:stage", purpose)
        stage.set_defaults(stage=name)
        add_stage_arguments(stage)

    serve = add_command(commands, "serve", "serve:serve", "run the web app, worker and schedule")
    serve.set_defaults(needs_web=True)
    serve.add_argument("--host", default="127.0.0.1", help="default: this machine only")
    serve.add_argument("--no-worker", action="store_true", help="the web app alone")
    link = add_command(commands, "sign-in-link", "serve:link", "print a link that signs a user in")
    link.add_argument("user", metavar="USER")
    for command in (serve, link):
        command.add_argument("--port", type=int, default=8000, metavar="N")

    doctor = add_command(commands, "doctor", "doctor:doctor", "try the installation and its models")
    doctor.set_defaults(needs_home=False)
    add_json(doctor)

    health = add_command(commands, "health", "health:health", "check the database and the storage")
    health.add_argument("--worker", action="store_true", help="and that a worker runs on this host")
    add_json(health)

    add_place_commands(commands)
    return parser


def _add_run(commands: Commands) -> None:
    run = add_command(commands, "run", "run:run", "take files or folders through the whole line")
    run.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    run.add_argument("--pack", required=True, help=PACK_HELP)
    run.add_argument("--partner", required=True, metavar="SLUG", help="created on first use")
    run.add_argument("--country", metavar="CC", help="the partner's, as an ISO alpha-2 code")
    run.add_argument("--as-of", metavar="DATE", help="the date that the files describe")
    add_json(run)
