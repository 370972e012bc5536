"""Every command and option. It imports nothing heavy, so that --help is instant."""

from __future__ import annotations

from argparse import ArgumentParser, _ActionsContainer, _SubParsersAction
from pathlib import Path

from tallyport.adapters.exports import FORMATS
from tallyport.app.management.arguments import STAGES, add_stage_arguments

_PACK_HELP = "the name of an installed pack, such as tours, or the path of a pack file"
_Options = dict[str, tuple[str, str]]
_REPEATED_TABLE_OPTIONS: _Options = {
    "value": ("FIELD:TEXT=VALUE", "what a word or text stands for, in every row that has it"),
    "cell": ("[SHEET!]ROW:FIELD=VALUE", "the right value in one row"),
    "skip": ("[SHEET!]ROW", "a row that is no record"),
    "exclude": ("KEY=REASON", "leave out a contract or other group"),
    "include": ("KEY", "take back an exclusion"),
}
_SINGLE_TABLE_OPTIONS: _Options = {
    "as_of": ("DATE", "the date that the table describes"),
    "date_order": ("dmy|mdy", "where the file does not settle it"),
    "decimal_mark": (".|,", "where the file does not settle it"),
    "currency": ("CODE", "such as BRL"),
    "sheet": ("NAME", "the sheet of the main table"),
    "header_row": ("ROW", "where the main table's header is"),
}
TABLE_OPTIONS = (*_REPEATED_TABLE_OPTIONS, *_SINGLE_TABLE_OPTIONS)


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
    _add_indicators(commands)
    _add_partner_commands(commands)

    table = _command(commands, "table", "table:table", "print the main table found in a file")
    table.set_defaults(needs_home=False)
    table.add_argument("file", type=Path, metavar="FILE")
    table.add_argument("--sheet", metavar="NAME", help="default: the first with a large table")
    _add_json(table)

    explain = _command(commands, "explain", "explain:explain", "tell the whole story of an id")
    explain.add_argument(
        "id", metavar="ID", help="a file, record, version, dataset, edition or delivery"
    )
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

    serve = _command(commands, "serve", "serve:serve", "run the web app, worker and schedule")
    serve.add_argument("--host", default="127.0.0.1", help="default: this machine only")
    link = _command(
        commands, "sign-in-link", "serve:link", "print a link that signs a user in once"
    )
    link.add_argument("user", metavar="USER")
    for command in (serve, link):
        command.add_argument("--port", type=int, default=8000, metavar="N")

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
    export.add_argument("--as-of", metavar="DATE", help="only the tables of this date")
    _add_where(export)
    _add_output(export)


def _add_review(commands: _SubParsersAction[ArgumentParser]) -> None:
    review = _group(commands, "review", "see and decide what is held for a person")
    listing = _command(review, "list", "review:list_held", "list the held records")
    listing.add_argument("--pack", help=_PACK_HELP)
    listing.add_argument("--partner", metavar="SLUG")
    actions = {
        "show": "show values, evidence and problems",
        "approve": "approve, with any corrections",
        "amend": "keep changes to a table and check again, without publishing",
        "reject": "reject, or take down",
        "errors": "write a table's problems to a workbook for the partner",
    }
    show, approve, amend, reject, errors = parsers = [
        _command(review, name, "review:dispatch", purpose) for name, purpose in actions.items()
    ]
    for name, command in zip(actions, parsers, strict=True):
        command.set_defaults(action=name)
        command.add_argument("id", metavar="ID", help="a record, a version, or a file")
    for command in (approve, amend):
        _add_repeated(
            command,
            "set",
            "FIELD=VALUE",
            "a record's right value, or a table's header; empty to clear",
        )
        for_tables = command.add_argument_group("for tables")
        for name, (form, purpose) in _REPEATED_TABLE_OPTIONS.items():
            _add_repeated(for_tables, name, form, purpose)
        for name, (form, purpose) in _SINGLE_TABLE_OPTIONS.items():
            for_tables.add_argument(f"--{name.replace('_', '-')}", metavar=form, help=purpose)
    _add_repeated(approve, "waive", "CODE=REASON", "accept a conflict")
    errors.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.xlsx")
    for command in (approve, amend, reject):
        command.add_argument("--reason", default="", metavar="TEXT", help="kept with the decision")
        command.add_argument("--by", metavar="NAME", help="default: your login name")
    for command in (listing, show, approve, amend, reject):
        _add_json(command)


def _add_indicators(commands: _SubParsersAction[ArgumentParser]) -> None:
    command = _command(commands, "indicators", "indicators:indicators", "print a tape's indicators")
    command.add_argument("--partner", required=True, metavar="SLUG")
    command.add_argument("--as-of", metavar="DATE", help="default: the latest published")
    _add_where(command)
    view = command.add_mutually_exclusive_group()
    for name, purpose in {
        "by-project": "the indicators of each project",
        "trend": "those of each date up to this one",
        "bridge": "how the balance moved since the tape before",
        "collect": "the contracts in arrears",
        "transfer": "which contracts are ready for a bank, and why not",
    }.items():
        view.add_argument(f"--{name}", dest="view", action="store_const", const=name, help=purpose)
    view.add_argument("--explain", metavar="INDICATOR", help="the contracts behind one figure")
    view.add_argument("--contract", metavar="[PROJECT/]NUMBER", help="its instalments and cells")
    _add_output(command)
    _add_json(command)


def _add_partner_commands(commands: _SubParsersAction[ArgumentParser]) -> None:
    settings = _command(commands, "settings", "configure:settings", "see or change thresholds")
    _add_repeated(settings, "set", "NAME=VALUE", "empty for the default")
    layout = _group(commands, "layout", "how a partner's tables are read")
    listing = _command(layout, "list", "configure:list_layouts", "list every version")
    export = _command(layout, "export", "configure:export_layout", "print one as JSON")
    export.add_argument("--number", type=int, help="default: the one changed last")
    export.add_argument("--version", type=int, help="default: its latest")
    export.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here instead")
    load = _command(layout, "import", "configure:import_layout", "add one from a file")
    load.add_argument("file", type=Path, metavar="FILE")
    forget = _command(layout, "forget", "configure:forget_layout", "stop using one")
    forget.add_argument("--number", type=int, required=True)
    for command in (settings, listing, export, load, forget):
        command.add_argument("--pack", required=True, help=_PACK_HELP)
        command.add_argument("--partner", required=True, metavar="SLUG")
    for command in (settings, listing):
        _add_json(command)


def _add_repeated(command: _ActionsContainer, name: str, form: str, purpose: str) -> None:
    command.add_argument(f"--{name}", action="append", default=[], metavar=form, help=purpose)


def _add_where(command: ArgumentParser) -> None:
    _add_repeated(command, "where", "NAME=VALUE", "only the rows with this in a field or column")


def _add_output(command: ArgumentParser) -> None:
    command.add_argument("--format", choices=FORMATS, help="default: that of --output's extension")
    command.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here instead")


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
