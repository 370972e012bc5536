"""`review`: see what is held, and decide."""

from __future__ import annotations

from argparse import Namespace
from importlib import import_module

from django.utils import timezone

from tallyport.app.actions import identify, reconfirm, review
from tallyport.app.reports.lessons import error_rates, lesson_row
from tallyport.app.reports.rows import held_rows, review_row, rows_to_check, rows_to_reconfirm
from tallyport.app.reports.selection import select_pack, select_table, select_version
from tallyport.app.reports.story import version_story
from tallyport.app.reports.tables import held_tables
from tallyport.app.stages.assess import resembled
from tallyport.app.stages.lessons.noting import lessons_on
from tallyport.app.stages.news import NEWS
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Version
from tallyport.cli.arguments.review import TABLE_OPTIONS
from tallyport.cli.lesson_views import print_under_review, what_it_taught
from tallyport.cli.options import pairs, reasons
from tallyport.cli.partners import partner_filter
from tallyport.cli.person import person_at_work
from tallyport.cli.progress import settle_the_rest
from tallyport.cli.terminal import counted, print_json, print_table, say
from tallyport.cli.views import print_candidates, print_version, what_and_why
from tallyport.core.errors import UsageError
from tallyport.core.plain import Json, dump_problem
from tallyport.core.printable import one_line
from tallyport.core.states import VersionState
from tallyport.core.typed_input import parse_field


def list_held(arguments: Namespace) -> int:
    pack = select_pack(arguments.pack).name if arguments.pack else None
    partner = partner_filter(arguments.partner)
    held = [*held_rows(pack=pack, partner=partner), *held_tables(pack=pack, partner=partner)]
    due = list(rows_to_reconfirm(now=timezone.now(), pack=pack, partner=partner))
    if arguments.json:
        print_json({"records": held} | ({"to_confirm": due} if due else {}))
        return 0
    if held:
        print_table(
            ["Id", "Partner", "File", "What and why"],
            (
                [
                    f"{row['id']}\n{row.get('version', '')}",
                    row["partner"],
                    row["file"],
                    what_and_why(row),
                ]
                for row in held
            ),
        )
        say(f"{counted(len(held), 'item')} held. Next: tallyport review show {held[0]['id']}")
    else:
        say("Nothing is held for review.")
    if due:
        print_table(
            ["Id", "Partner", "Still on offer?"],
            ([r["id"], r["partner"], r["summary"]] for r in due),
        )
        say(f"Next: tallyport review confirm {due[0]['id']}, or reject.")
    if offered := sum(1 for _ in rows_to_check(pack=pack, partner=partner)):
        say(f"{counted(offered, 'published record')} to check. See: tallyport review checks")
    return 0


def dispatch(arguments: Namespace) -> int:
    """A table is reviewed as a whole, and a document record by record."""
    questions = {"same": same, "separate": separate, "confirm": confirm}
    if arguments.action in questions:
        return questions[arguments.action](arguments)
    if file := select_table(arguments.id):
        module = import_module("tallyport.cli.commands.review_tables")
        status: int = getattr(module, arguments.action)(file, arguments)
        return status
    on_records = {"show": show, "approve": approve, "reject": reject}
    if arguments.action not in on_records:
        raise UsageError(f"{arguments.id} is no table that has been read.")
    return on_records[arguments.action](arguments)


def show(arguments: Namespace) -> int:
    shown = select_version(arguments.id)
    others = [other.record.ref for other in resembled(shown.record)]
    version: Json = version_story(shown) | {"resembles": others}
    if arguments.json:
        print_json(version)
        return 0
    print_version(version)
    in_question = {problem["field"] for problem in version["problems"]}
    print_candidates([c for c in version["candidates"] if c["field"] in in_question])
    if others:
        say(f"Next: tallyport review same {arguments.id} {' | '.join(others)}, or separate.")
    elif version["problems"]:
        say(f"Next: tallyport review approve {arguments.id} [--set FIELD=VALUE], or reject.")
    return 0


def approve(arguments: Namespace) -> int:
    version = select_version(arguments.id)
    fields = pack_of(version.document.first_file).schema.fields
    if used := [name for name in TABLE_OPTIONS if getattr(arguments, name)]:
        raise UsageError(f"--{used[0].replace('_', '-')} is for tables, and this is a record.")
    typed = pairs(arguments.set, form="--set FIELD=VALUE")
    changes = {name: parse_field(name, text, fields=fields) for name, text in typed.items()}
    waivers = reasons(arguments.waive, form="--waive CODE=REASON")
    work, reason = person_at_work(arguments.by), one_line(arguments.reason)
    try:
        version = review.approve(
            version, changes=changes, waivers=waivers, reason=reason, work=work
        )
    except review.ApprovalRefusedError as refusal:
        if arguments.json:
            print_json({**review_row(version), "problems": [*map(dump_problem, refusal.problems)]})
        raise
    partner = version.record.partner
    settle_the_rest([partner.slug])
    lesson = None if reason.startswith(NEWS) else lessons_on(version).last()
    taught = lesson_row(lesson) if lesson else None
    if arguments.json:
        print_json(review_row(version) | {"lesson": taught})
        return 0
    _confirm(version, as_json=False)
    if taught:
        say(f"{taught['id']}: {what_it_taught(taught)}", "yellow" if taught["message"] else "")
    print_under_review([one for one in error_rates(partner) if one["pack"] == version.record.pack])
    return 0


def reject(arguments: Namespace) -> int:
    version = select_version(arguments.id)
    review.reject(version, **_decision(arguments))
    settle_the_rest([version.record.partner.slug])
    return _confirm(version, as_json=arguments.json)


def same(arguments: Namespace) -> int:
    version, other = select_version(arguments.id), select_version(arguments.other).record
    merged = identify.merge(version, into=other, **_decision(arguments))
    return _confirm(merged, as_json=arguments.json)


def separate(arguments: Namespace) -> int:
    version = identify.keep_apart(select_version(arguments.id), **_decision(arguments))
    return _confirm(version, as_json=arguments.json)


def confirm(arguments: Namespace) -> int:
    version = select_version(arguments.id)
    reconfirm.confirm(version, **_decision(arguments))
    return _confirm(version, as_json=arguments.json)


def _decision(arguments: Namespace) -> Json:
    return {"reason": one_line(arguments.reason), "work": person_at_work(arguments.by)}


def _confirm(version: Version, *, as_json: bool) -> int:
    row = review_row(version)
    if as_json:
        print_json(row)
        return 0
    say(f"{row['id']} ({row['version']}) is {row['state']}: {row['summary']}")
    for problem in row["problems"] if version.state == VersionState.NEEDS_REVIEW else []:
        say(f"{problem['code']}: {problem['message']}")
    for problem in row["accepted"]:
        say(f"Accepted {problem['code']}: {problem['message']}", "dim")
    return 0
