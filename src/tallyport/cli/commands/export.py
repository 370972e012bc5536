"""`export`: records on standard output or in a file."""

from __future__ import annotations

import sys
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

from tallyport.adapters.exports import FORMATS, TEXT_FORMATS, write_export
from tallyport.adapters.pack_loader import find_pack, load_pack
from tallyport.app.reports.rows import latest_rows, published_rows
from tallyport.cli.partners import partner_filter
from tallyport.core.errors import UsageError


def export(arguments: Namespace) -> int:
    pack = load_pack(find_pack(arguments.pack))
    output: Path | None = arguments.output
    extension = output.suffix[1:].lower() if output else ""
    format = arguments.format or (extension if extension in FORMATS else "jsonl")
    if format not in TEXT_FORMATS and not output and sys.stdout.isatty():
        raise UsageError(f"{format} is not text. Give --output FILE, or redirect the output.")
    select = latest_rows if arguments.all else published_rows
    rows = select(pack=pack.name, partner=partner_filter(arguments.partner))
    with _create(output) if output else nullcontext(sys.stdout.buffer) as stream:
        write_export(rows, format=format, schema=pack.schema, stream=stream)
    return 0


def _create(path: Path) -> BinaryIO:
    try:
        return path.open("wb")
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}.") from error
