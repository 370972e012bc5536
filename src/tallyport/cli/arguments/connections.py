"""The options of `source`, `destination`, `schedule`, `hosts` and `alerts`."""

from __future__ import annotations

from argparse import ArgumentParser

from tallyport.cli.arguments.common import (
    PACK_HELP,
    Commands,
    add_command,
    add_group,
    add_json,
    add_repeated,
)

_SECRET_HELP = "a credential: FIELD asks for it, FIELD=env:NAME and FIELD=file:PATH read it"
_OF_ONE = {
    "show": "print its status and settings",
    "test": "connect, and say what was found",
    "change": "change some of its settings",
    "pause": "stop using it for now",
    "resume": "use it again",
    "remove": "forget it; nothing is withdrawn",
}


def add_connection_commands(commands: Commands) -> None:
    sources = add_group(commands, "source", "where a partner's files are fetched from")
    source = _add_shared(sources, "source")
    source["add"].add_argument("--partner", required=True, metavar="SLUG", help="created if new")
    source["add"].add_argument("--country", metavar="CC", help="the partner's, such as PH")
    source["add"].add_argument("--pack", required=True, help=PACK_HELP)
    source["change"].add_argument("--pack", help=PACK_HELP)
    source["list"].add_argument("--partner", metavar="SLUG")
    purpose = "withdraw what a much shorter listing lacks"
    accept = add_command(sources, "accept", "connections:accept", purpose)
    accept.set_defaults(noun="source")
    accept.add_argument("id", metavar="ID")
    add_json(accept)

    _add_shared(add_group(commands, "destination", "where records are sent"), "destination")

    purpose = "see or set when a partner's sources are fetched"
    schedule = add_command(commands, "schedule", "schedule:schedule", purpose)
    schedule.add_argument("--partner", required=True, metavar="SLUG")
    schedule.add_argument("cron", nargs="?", metavar="CRON", help='such as "0 0 * * *"')
    schedule.add_argument("--zone", help="such as Asia/Manila; default: the one in use")
    schedule.add_argument("--off", action="store_true", help="back to midnight, by its calendar")
    add_json(schedule)

    hosts = add_group(commands, "hosts", "the private hosts that may be contacted")
    add_json(add_command(hosts, "list", "hosts:list_hosts", "list them"))
    for name, purpose in (("allow", "add some"), ("remove", "take some off the list")):
        command = add_command(hosts, name, f"hosts:{name}", purpose)
        command.add_argument("hosts", nargs="+", metavar="HOST[:PORT]")
        add_json(command)

    add_json(add_command(commands, "alerts", "alerts:alerts", "list what is failing"))


def _add_shared(group: Commands, noun: str) -> dict[str, ArgumentParser]:
    purposes = {"kinds": "list the kinds and their settings", "add": "add one", "list": "list them"}
    made = {}
    for name, purpose in (purposes | _OF_ONE).items():
        handler = f"connections:{'list_all' if name == 'list' else name}"
        made[name] = command = add_command(group, name, handler, purpose)
        command.set_defaults(noun=noun, partner=None, pack=None)
        if name in _OF_ONE:
            command.add_argument("id", metavar="ID")
        if name != "remove":
            add_json(command)
    made["kinds"].add_argument("kind", nargs="?", metavar="KIND", help="only this one")
    made["add"].add_argument("kind", metavar="KIND", help=f"see: tallyport {noun} kinds")
    for command in (made["add"], made["change"]):
        command.add_argument("--name", default="", help="what people call it")
        add_repeated(command, "set", "FIELD=VALUE", "empty for the default, or for no credential")
        add_repeated(command, "secret", "FIELD", _SECRET_HELP)
    return made
