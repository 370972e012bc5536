"""`table`: what is found in a spreadsheet or on pages, with no pack and no data folder."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter

from tallyport.adapters.readers.pool import ReaderFailedError, Readers
from tallyport.adapters.readers.printed import any_book
from tallyport.cli.terminal import out, print_json, print_table, say
from tallyport.core.errors import UsageError
from tallyport.core.problems import RefusedError

_ROWS_SHOWN = 20
_ROWS_SHOWN_SIDEWAYS = 3
_NARROWEST_COLUMN = 13
"""A date, and the gap after it."""


def table(arguments: Namespace) -> int:
    if not arguments.file.is_file():
        raise UsageError(f"There is no file at {arguments.file}.")
    with Readers() as readers:
        try:
            book = any_book(arguments.file, readers)
        except ReaderFailedError as error:
            raise RefusedError("reader_failed", str(error)) from error
    from tallyport.tables.plain_table import main_table

    found = main_table(book, sheet=arguments.sheet)
    if arguments.json:
        print_json(
            {
                "sheet": found.sheet or None,
                "header": found.header,
                "types": found.types,
                "rows": found.cells.rows(),
                "skipped": [{"row": row, "reason": reason} for row, reason in found.skipped],
                "warnings": found.warnings,
            }
        )
        return 0
    rows = [["" if c is None else c for c in row] for row in found.cells.head(_ROWS_SHOWN).rows()]
    if len(found.header) * _NARROWEST_COLUMN <= out.width:
        print_table(found.header, rows)
    else:
        first = rows[:_ROWS_SHOWN_SIDEWAYS]
        headers = ["Column", "Type", *(f"Record {n + 1}" for n in range(len(first)))]
        print_table(headers, zip(found.header, found.types, *first, strict=True))
    say(f"{len(found.cells):,} rows{f' on {found.sheet}' if found.sheet else ''}.", "bold")
    for reason, count in Counter(reason for _, reason in found.skipped).items():
        say(f"Skipped, {reason}: {count:,}")
    for warning in found.warnings:
        say(warning, "yellow")
    return 0
