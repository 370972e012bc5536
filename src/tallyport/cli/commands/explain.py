"""`explain`: stages, timings, candidates, proofs, checks and decisions."""

from __future__ import annotations

from argparse import Namespace

from tallyport.app.reports.story import story
from tallyport.app.store.lookups import find
from tallyport.cli.terminal import print_json, print_table, say
from tallyport.cli.views import print_candidates, print_events, print_outcomes, print_version
from tallyport.core.plain import Json
from tallyport.core.printable import show_value


def explain(arguments: Namespace) -> int:
    told = story(find(arguments.id))
    if arguments.json:
        print_json(told)
        return 0
    say(f"{told['kind'].capitalize()} {told['id']}", "bold")
    for key, value in told.items():
        if key not in ("id", "kind") and isinstance(value, str | int):
            say(f"  {key.replace('_', ' ')}: {value}")
    say("")
    print_events(told.get("events", []))
    if told["kind"] == "delivery":
        print_outcomes(told["files"])
    elif told["kind"] == "record":
        for file in told["files"]:
            say(f"File {file['id']}: {file['file']}", "bold")
            print_events(file["events"])
    for version in told.get("versions", []):
        _print_version_story(version)
    return 0


def _print_version_story(version: Json) -> None:
    print_version(version)
    print_candidates(version["candidates"])
    print_table(
        ["Corrected", "From", "To", "By", "Why"],
        (
            [
                c["field"],
                show_value(c["replaced"]),
                show_value(c["value"]),
                c["person"],
                c["reason"],
            ]
            for c in version["corrections"]
        ),
    )
    print_table(
        ["Waived", "By", "Why"],
        ([waiver["code"], waiver["person"], waiver["reason"]] for waiver in version["waivers"]),
    )
    print_events(version["events"])
