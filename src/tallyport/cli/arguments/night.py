"""The commands that fetch, and that do the night's work."""

from __future__ import annotations

from tallyport.cli.arguments.common import Commands, add_command, add_json


def add_night_commands(commands: Commands) -> None:
    fetch = add_command(commands, "fetch", "night:fetch", "take what is new in sources now")
    fetch.add_argument("ids", nargs="*", metavar="ID", help="default: every active source")
    fetch.add_argument("--partner", metavar="SLUG")
    add_json(fetch)

    purpose = "one whole pass: fetch, publish, deliver, draft posts and send the digest"
    nightly = add_command(commands, "nightly", "night:nightly", purpose)
    add_json(nightly)

    worker = add_command(commands, "worker", "night:worker", "run the worker and the schedule")
    for command in (nightly, worker):
        command.set_defaults(needs_web=True)
