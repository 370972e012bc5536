"""`settings` and `layout`: what is particular to one partner."""

from __future__ import annotations

import json
from argparse import Namespace

from tallyport.adapters.layout_files import read_layout
from tallyport.adapters.pack_loader import load_pack
from tallyport.app.actions import configure
from tallyport.app.reports.selection import select_pack
from tallyport.app.reports.tables import layout_row
from tallyport.app.store.lookups import find_partner, settings_of
from tallyport.cli.options import pairs
from tallyport.cli.output import opened
from tallyport.cli.person import person_at_work
from tallyport.cli.progress import settle_the_rest
from tallyport.cli.terminal import print_json, print_table, say, to_the_minute
from tallyport.core.errors import UsageError
from tallyport.core.senders import parse_slug


def settings(arguments: Namespace) -> int:
    pack, slug = load_pack(select_pack(arguments.pack)), parse_slug(arguments.partner)
    if changes := pairs(arguments.set, form="--set NAME=VALUE"):
        configure.change_settings(slug, pack, changes, work=person_at_work())
        settle_the_rest([slug])
    values, known = settings_of(find_partner(slug), pack), pack.schema.settings
    if arguments.json:
        print_json(values)
    else:
        rows = ([name, value, known[name].description] for name, value in values.items())
        print_table(["Setting", "Value", "Meaning"], rows)
    return 0


def list_layouts(arguments: Namespace) -> int:
    layouts = find_partner(arguments.partner).layouts.filter(pack=select_pack(arguments.pack).name)
    rows = list(map(layout_row, layouts))
    if arguments.json:
        print_json({"layouts": rows})
    elif rows:
        print_table(
            ["Number", "Version", "Time (UTC)", "By", "Why"],
            (
                [
                    r["number"],
                    r["version"],
                    to_the_minute(r["at"]),
                    r["author"],
                    r["reason"],
                ]
                for r in rows
            ),
        )
    else:
        say("No layout is stored yet.")
    return 0


def export_layout(arguments: Namespace) -> int:
    layouts = find_partner(arguments.partner).layouts.filter(pack=select_pack(arguments.pack).name)
    wanted = {key: n for key in ("number", "version") if (n := getattr(arguments, key)) is not None}
    layout = layouts.filter(content__isnull=False, **wanted).last()
    if layout is None:
        raise UsageError("There is no such layout. See: tallyport layout list")
    with opened(arguments.output) as stream:
        stream.write(f"{json.dumps(layout.content, indent=2, ensure_ascii=False)}\n".encode())
    return 0


def import_layout(arguments: Namespace) -> int:
    pack, slug = load_pack(select_pack(arguments.pack)), parse_slug(arguments.partner)
    layout = read_layout(arguments.file)
    added = configure.import_layout(slug, pack, layout, work=person_at_work())
    settle_the_rest([slug])
    say(
        f"Stored as layout {added.number}, version {added.version}."
        if added
        else "It is already stored."
    )
    return 0


def forget_layout(arguments: Namespace) -> int:
    pack, partner = load_pack(select_pack(arguments.pack)), find_partner(arguments.partner)
    configure.forget_layout(partner, pack, arguments.number, work=person_at_work())
    settle_the_rest([partner.slug])
    say(f"Layout {arguments.number} is no longer used.")
    return 0
