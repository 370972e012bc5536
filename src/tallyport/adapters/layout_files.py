"""A table's layout as a file that can be kept, edited and taken elsewhere."""

from __future__ import annotations

from pathlib import Path

from pydantic import ValidationError

from tallyport.core.errors import UsageError
from tallyport.core.layouts import TableLayout


def read_layout(path: Path) -> TableLayout:
    if not path.is_file():
        raise UsageError(f"There is no file at {path}.")
    try:
        return TableLayout.model_validate_json(path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        mistake = error.errors()[0]
        where = ".".join(map(str, mistake["loc"]))
        raise UsageError(f"{path} is not a layout: {where} {mistake['msg']}.") from error
