"""Printing. Text that came from a file is never taken for markup or control codes."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tallyport.adapters.exports.jsonl import to_json
from tallyport.core.printable import printable

_STATE_STYLES = {
    "published": "green",
    "needs_review": "yellow",
    "refused": "red",
    "failed": "red",
    "rejected": "red",
}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Leave it to `main`: rich would exit with the status of a failure."""
        raise BrokenPipeError


out = _Console(markup=False, emoji=False, highlight=False)
err = _Console(markup=False, emoji=False, highlight=False, stderr=True)


def plain(text: object, style: str = "") -> Text:
    return Text(printable(str(text)), style=style)


def state_text(state: str) -> Text:
    return plain(state.replace("_", " "), _STATE_STYLES.get(state, "dim"))


def say(text: str, style: str = "") -> None:
    out.print(plain(text, style), soft_wrap=True)


def print_table(
    headers: Iterable[str], rows: Iterable[Iterable[object]], *, figures: bool = False
) -> None:
    """Nothing is printed for no rows, and nothing in a cell is cut off.

    A table of `figures` grows wider than the terminal rather than break a number in two.
    """
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for position, header in enumerate(headers):
        table.add_column(
            plain(header),
            overflow="fold",
            no_wrap=header in ("Id", "State", "Record"),
            justify="right" if figures and position else "left",
        )
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else plain(cell) for cell in row))
    if table.row_count:
        if figures:
            table.width = out.measure(table, options=out.options.update_width(10_000)).maximum
        out.print(table, crop=False)
        out.line()


def print_json(value: Any) -> None:
    sys.stdout.buffer.write(f"{to_json(value)}\n".encode())


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def to_the_minute(iso: str) -> str:
    return iso[:16].replace("T", " ")
