"""Every command and option. It imports nothing heavy, so that --help is instant."""

from __future__ import annotations

from argparse import ArgumentParser, _SubParsersAction
from pathlib import Path

from tallyport.adapters.exports import FORMATS
from tallyport.app.management.arguments import STAGES, add_stage_arguments

_PACK_HELP = "the name of an installed pack, such as tours, or the path of a pack file"


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="tallyport",
        description="Turns partners' files into checked, traceable records.",
        epilog="Data is kept in TALLYPORT_HOME. Exit status: 0 done (held for review counts), "
        "1 a file failed or something was refused, 2 a wrong call.",
    )
    parser.set_defaults(needs_home=True)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    _add_run(commands)
    _add_export(commands)
    _add_review(commands)

    explain = _command(commands, "explain", "explain:explain", "tell the whole story of an id")
    explain.add_argument("id", metavar="ID", help="a file, record, version or delivery")
    _add_json(explain)

    reading = _command(commands, "reading", "reading:reading", "print a file's text as Markdown")
    reading.add_argument("id", metavar="ID", help="a file or a record")

    retry = _command(commands, "retry", "run:retry", "send failed files down the line again")
    retry.add_argument("ids", nargs="*", metavar="ID", help="default: every failed file")
    _add_json(retry)

    for name, purpose in STAGES.items():
        stage = _command(commands, name, "stage:stage", purpose)
        stage.set_defaults(stage=name)
        add_stage_arguments(stage)

    places = _group(commands, "places", "look up place names")
    resolve = _command(places, "resolve", "places:resolve", "resolve JSON lines on standard input")
    resolve.set_defaults(needs_home=False)
    return parser


def _add_run(commands: _SubParsersAction[ArgumentParser]) -> None:
    run = _command(commands, "run", "run:run", "take files or folders through the whole line")
    run.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    run.add_argument("--pack", required=True, help=_PACK_HELP)
    run.add_argument("--partner", required=True, metavar="SLUG", help="created on first use")
    run.add_argument("--country", metavar="CC", help="the partner's, as an ISO alpha-2 code")
    run.add_argument("--as-of", metavar="DATE", help="the date that the files describe")
    _add_json(run)


def _add_export(commands: _SubParsersAction[ArgumentParser]) -> None:
    export = _command(commands, "export", "export:export", "print the published records")
    export.add_argument("--pack", required=True, help=_PACK_HELP)
    export.add_argument("--partner", metavar="SLUG")
    export.add_argument(
        "--all", action="store_true", help="each file's latest reading, whatever its state"
    )
    export.add_argument(
        "--format", choices=FORMATS, help="default: that of --output's extension, or jsonl"
    )
    export.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here instead")


def _add_review(commands: _SubParsersAction[ArgumentParser]) -> None:
    review = _group(commands, "review", "see and decide what is held for a person")
    listing = _command(review, "list", "review:list_held", "list the held records")
    listing.add_argument("--pack", help=_PACK_HELP)
    listing.add_argument("--partner", metavar="SLUG")
    show = _command(review, "show", "review:show", "show values, evidence and problems")
    approve = _command(review, "approve", "review:approve", "approve, with any corrections")
    reject = _command(review, "reject", "review:reject", "reject, or take down")
    for command in (show, approve, reject):
        command.add_argument("id", metavar="ID", help="a record, a version, or a file with one")
    approve.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="FIELD=VALUE",
        help="the right value; JSON for a list, empty to clear",
    )
    approve.add_argument(
        "--waive", action="append", default=[], metavar="CODE=REASON", help="accept a conflict"
    )
    for command in (approve, reject):
        command.add_argument("--reason", default="", metavar="TEXT", help="kept with the decision")
        command.add_argument("--by", metavar="NAME", help="default: your login name")
    for command in (listing, show, approve, reject):
        _add_json(command)


def _command(
    commands: _SubParsersAction[ArgumentParser], name: str, handler: str, purpose: str
) -> ArgumentParser:
    command = commands.add_parser(name, help=purpose, description=purpose)
    command.set_defaults(handler=handler)
    return command


def _group(
    commands: _SubParsersAction[ArgumentParser], name: str, purpose: str
) -> _SubParsersAction[ArgumentParser]:
    group = commands.add_parser(name, help=purpose, description=purpose)
    return group.add_subparsers(title="commands", metavar="COMMAND", required=True)


def _add_json(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON on standard output")
