"""`review` for a spreadsheet."""

from __future__ import annotations

import re
from argparse import Namespace
from typing import Any

from pydantic import ValidationError

from tallyport.adapters.exports.xlsx import write_sheets
from tallyport.app.actions import review_tables
from tallyport.app.actions.review_tables import Changes
from tallyport.app.actions.table_as_shown import as_shown
from tallyport.app.actions.typed_rulings import checked_rulings
from tallyport.app.reports.error_workbook import error_sheets
from tallyport.app.reports.outcomes import file_outcome
from tallyport.app.reports.tables import table_review
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import File
from tallyport.app.store.transitions import Work
from tallyport.cli.options import optional_date, pairs, reasons
from tallyport.cli.output import opened
from tallyport.cli.person import person_at_work
from tallyport.cli.progress import settle_the_rest
from tallyport.cli.proposals import get_proposals, print_proposal
from tallyport.cli.terminal import counted, print_json, print_table, say
from tallyport.cli.views import print_files, print_notes
from tallyport.core.errors import UsageError
from tallyport.core.layouts import Cell, Rulings
from tallyport.core.printable import one_line

_ROW = r"(?:(?P<sheet>.+)!)?(?P<row>[0-9]{1,9})"


def show(file: File, arguments: Namespace) -> int:
    get_proposals([file.pk])
    if file.table is None:
        return _confirm(file, arguments)
    review = table_review(file)
    if arguments.json:
        print_json(review)
        return 0
    say(f"{file.ref} ({review['dataset']}): {file.name}, {review['summary']}", "bold")
    say(f"{review['records'][0]['state'].replace('_', ' ')}\n")
    if review["edition"]:
        print_notes(review["edition"])
    print_table(
        ["Column", "Field", "Values"],
        ([c["header"], c["field"] or "", "; ".join(c["samples"])] for c in review["columns"]),
    )
    print_table(
        ["Field", "Word", "Stands for"],
        ([name, *pair] for name, words in review["values"].items() for pair in words.items()),
    )
    print_table(["Not records", "Rows"], review["skipped"].items())
    if review["reconciled"]:
        say(f"The printed totals agree with the rows for: {', '.join(review['reconciled'])}.")
    print_proposal(review)
    if review["problems"]:
        say(f"Next: tallyport review approve {file.ref} [--set FIELD=HEADER], or see its --help.")
    return 0


def approve(file: File, arguments: Namespace) -> int:
    work, waivers = (
        person_at_work(arguments.by),
        reasons(arguments.waive, form="--waive CODE=REASON"),
    )
    changes, reason = _changes(file, arguments, work), one_line(arguments.reason)
    try:
        with as_shown(file, None, work=work):
            review_tables.approve(file, changes, waivers=waivers, reason=reason, work=work)
    except review_tables.StillHeldError:
        settle_the_rest([file.delivery.partner.slug])
        if arguments.json:
            _confirm(file, arguments)
        raise
    settle_the_rest([file.delivery.partner.slug])
    return _confirm(file, arguments)


def amend(file: File, arguments: Namespace) -> int:
    work = person_at_work(arguments.by)
    if not (changes := _changes(file, arguments, work)):
        raise UsageError("Say what to change. See: tallyport review amend --help")
    with as_shown(file, None, work=work):
        review_tables.amend(file, changes, reason=one_line(arguments.reason), work=work)
    settle_the_rest([file.delivery.partner.slug])
    return show(File.objects.get(pk=file.pk), arguments)


def reject(file: File, arguments: Namespace) -> int:
    work = person_at_work(arguments.by)
    with as_shown(file, None, work=work):
        review_tables.reject(file, reason=one_line(arguments.reason), work=work)
    settle_the_rest([file.delivery.partner.slug])
    return _confirm(file, arguments)


def errors(file: File, arguments: Namespace) -> int:
    sheets = error_sheets(file)
    with opened(arguments.output) as stream:
        write_sheets(sheets, stream)
    causes, rows = len(sheets["Problems"]), len(sheets["Rows"])
    say(f"Wrote {counted(causes, 'cause')} and {counted(rows, 'row')} to {arguments.output}.")
    return 0


def _confirm(file: File, arguments: Namespace) -> int:
    file.refresh_from_db()
    if arguments.json:
        print_json(table_review(file) if file.table else file_outcome(file.pk))
    else:
        print_files([file_outcome(file.pk)])
    return 0


def _changes(file: File, arguments: Namespace, work: Work) -> Changes:
    values: dict[str, dict[str, str]] = {}
    for item in arguments.value:
        found = _parsed(
            r"(?P<field>[^:=]+):(?P<text>.*)=(?P<value>[^=]*)", item, "--value FIELD:TEXT=VALUE"
        )
        values.setdefault(found["field"], {})[found["text"].strip()] = found["value"]
    cell, form = rf"{_ROW}:(?P<field>[^=]+)=(?P<value>.*)", "--cell [SHEET!]ROW:FIELD=VALUE"
    try:
        typed = Rulings(
            columns=pairs(arguments.set, form="--set FIELD=HEADER"),
            values=values,
            cells=[Cell(**_parsed(cell, item, form)) for item in arguments.cell],
            kept_rows=[Cell(**_parsed(_ROW, row, "--keep [SHEET!]ROW")) for row in arguments.keep],
            skipped_rows=[
                Cell(**_parsed(_ROW, row, "--skip [SHEET!]ROW")) for row in arguments.skip
            ],
            as_of=optional_date(arguments.as_of, where="--as-of"),
            currency=arguments.currency.upper() if arguments.currency else None,
            **{
                n: getattr(arguments, n)
                for n in ("header_row", "sheet", "decimal_mark", "date_order")
            },
        )
    except ValidationError as error:
        mistake = error.errors()[0]
        raise UsageError(
            f"--{str(mistake['loc'][0]).replace('_', '-')}: {mistake['msg']}."
        ) from error
    reading = checked_rulings(typed, pack_of(file).schema, person=work.actor)
    exclusions = reasons(arguments.exclude, form="--exclude KEY=REASON")
    return Changes(reading, exclusions, tuple(arguments.include))


def _parsed(pattern: str, text: str, form: str) -> dict[str, Any]:
    if found := re.fullmatch(pattern, text, re.DOTALL):
        return found.groupdict()
    raise UsageError(f'"{text}" does not have the form {form}.')
