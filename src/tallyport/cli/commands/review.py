"""`review`: see what is held, and decide."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence

from tallyport.adapters.pack_loader import find_pack
from tallyport.app.actions import review
from tallyport.app.reports.rows import held_rows, review_row
from tallyport.app.reports.selection import select_version
from tallyport.app.reports.story import version_story
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Version
from tallyport.cli.partners import partner_filter
from tallyport.cli.person import person_at_work
from tallyport.cli.terminal import counted, print_json, print_table, say
from tallyport.cli.views import print_candidates, print_version, what_and_why
from tallyport.core.errors import UsageError
from tallyport.core.plain import dump_problem
from tallyport.core.printable import one_line
from tallyport.core.typed_input import parse_field


def list_held(arguments: Namespace) -> int:
    pack = find_pack(arguments.pack).name if arguments.pack else None
    held = list(held_rows(pack=pack, partner=partner_filter(arguments.partner)))
    if arguments.json:
        print_json({"records": held})
    elif held:
        print_table(
            ["Id", "Partner", "File", "What and why"],
            (
                [f"{row['id']}\n{row['version']}", row["partner"], row["file"], what_and_why(row)]
                for row in held
            ),
        )
        say(f"{counted(len(held), 'record')} held. Next: tallyport review show {held[0]['id']}")
    else:
        say("Nothing is held for review.")
    return 0


def show(arguments: Namespace) -> int:
    version = version_story(select_version(arguments.id))
    if arguments.json:
        print_json(version)
        return 0
    print_version(version)
    in_question = {problem["field"] for problem in version["problems"]}
    print_candidates([c for c in version["candidates"] if c["field"] in in_question])
    if version["problems"]:
        say(f"Next: tallyport review approve {arguments.id} [--set FIELD=VALUE], or reject.")
    return 0


def approve(arguments: Namespace) -> int:
    version = select_version(arguments.id)
    fields = pack_of(version.document.first_file).schema.fields
    typed = _pairs(arguments.set, form="--set FIELD=VALUE")
    changes = {name: parse_field(name, text, fields=fields) for name, text in typed.items()}
    reasons = _pairs(arguments.waive, form="--waive CODE=REASON")
    waivers = {code: one_line(reason).strip() for code, reason in reasons.items()}
    if not all(waivers.values()):
        raise UsageError("A waiver needs a reason: --waive CODE=REASON.")
    work, reason = person_at_work(arguments.by), one_line(arguments.reason)
    try:
        version = review.approve(
            version, changes=changes, waivers=waivers, reason=reason, work=work
        )
    except review.ApprovalRefusedError as refusal:
        if arguments.json:
            print_json({**review_row(version), "problems": [*map(dump_problem, refusal.problems)]})
        raise
    return _confirm(version, as_json=arguments.json)


def reject(arguments: Namespace) -> int:
    version = select_version(arguments.id)
    review.reject(version, reason=one_line(arguments.reason), work=person_at_work(arguments.by))
    return _confirm(version, as_json=arguments.json)


def _pairs(items: Sequence[str], *, form: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for item in items:
        key, equals, value = item.partition("=")
        if not (equals and key.strip()):
            raise UsageError(f'"{item}" does not have the form {form}.')
        if pairs.setdefault(key.strip(), value) != value:
            raise UsageError(f'"{key}" is given twice, with different values.')
    return pairs


def _confirm(version: Version, *, as_json: bool) -> int:
    row = review_row(version)
    if as_json:
        print_json(row)
        return 0
    say(f"{row['id']} ({row['version']}) is {row['state']}: {row['summary']}")
    for problem in row["accepted"]:
        say(f"Accepted {problem['code']}: {problem['message']}", "dim")
    return 0
