"""Where a command's data goes, and in which format."""

from __future__ import annotations

import sys
from argparse import Namespace
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from tallyport.adapters.exports import FORMATS, TEXT_FORMATS
from tallyport.core.errors import UsageError


def format_of(arguments: Namespace) -> str | None:
    output: Path | None = arguments.output
    extension = output.suffix[1:].lower() if output else ""
    format: str | None = arguments.format or (extension if extension in FORMATS else None)
    if format and format not in TEXT_FORMATS and not output and sys.stdout.isatty():
        raise UsageError(f"{format} is not text. Give --output FILE, or redirect the output.")
    return format or ("jsonl" if output else None)


def opened(path: Path | None) -> AbstractContextManager[BinaryIO]:
    try:
        return path.open("wb") if path else nullcontext(sys.stdout.buffer)
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}.") from error
