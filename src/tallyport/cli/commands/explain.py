"""`explain`: stages, timings, candidates, proofs, checks and decisions."""

from __future__ import annotations

from argparse import Namespace

from tallyport.adapters.exports.jsonl import to_json
from tallyport.app.reports.story import story
from tallyport.app.store.lookups import find
from tallyport.cli.terminal import print_json, print_table, say
from tallyport.cli.views import (
    print_candidates,
    print_events,
    print_notes,
    print_outcomes,
    print_version,
)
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
    elif told["kind"] in ("record", "dataset"):
        for file in told["files"]:
            say(f"File {file['id']}: {file['file']}", "bold")
            print_events(file["events"])
    print_table(["Field", "From"], ([f, h] for f, h in told.get("mapping", {}).items() if h))
    print_table(["Not records", "Rows"], told.get("skipped", {}).items())
    for edition in told.get("editions", []):
        say(f"Edition {edition['id']} of {edition['dataset']}: {edition['summary']}", "bold")
        print_notes(edition)
        print_events(edition["events"])
    print_table(
        ["Decided", "What", "By", "Why"],
        (
            [r["kind"], to_json(r["content"]), r["person"], r["reason"]]
            for r in told.get("rulings", [])
        ),
    )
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
